"""The libraries for outside systems are an extra, so only views that need one may import it."""

from importlib.util import find_spec

INSTALL_COMMAND = 'pip install ".[connect]"'


def is_installed(library: str) -> bool:
    return find_spec(library) is not None


def has_lti() -> bool:
    return is_installed("pylti1p3")
