"""Outside systems that a school may connect. Until it does, the site contacts no other host.

Their libraries are the `connect` extra. They may be missing, and take 15 MB in each process, so
nothing that the routes load imports them at its top.
"""

from importlib.util import find_spec


class Refused(Exception):
    """A sign-in or a launch that lets nobody in. The message tells an adult the cause."""


def has_lti() -> bool:
    return find_spec("pylti1p3") is not None


def has_oidc() -> bool:
    return find_spec("authlib") is not None
