"""Addresses to print, project or pass on."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def site_url(request: HttpRequest, path: str = "") -> str:
    """An address that works on other devices, even when the teacher is on the server itself."""
    return (settings.SITE_URL or request.build_absolute_uri("/")).rstrip("/") + path


def qr_code(url: str) -> SafeString:
    # Naming a mask skips the search for the best one, which is most of the work.
    code = segno.make_qr(url, error="m", mask=2)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff"))
