"""Which addresses a platform may have."""

from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

LONGEST = 1000
_THIS_MACHINE = ("localhost", "127.0.0.1")


def validate_address(url: str) -> None:
    """Names, scores and tokens travel to it, so only this machine may do without HTTPS."""
    URLValidator(["http", "https"])(url)
    parts = urlsplit(url)
    if parts.username is not None or len(url) > LONGEST or "\0" in url:
        raise ValidationError(URLValidator.message)
    if parts.scheme != "https" and parts.hostname not in _THIS_MACHINE:
        raise ValidationError(_("The address must start with https://."))


def is_address(url: str) -> bool:
    try:
        validate_address(url)
    except ValidationError:
        return False
    return True


def origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"
