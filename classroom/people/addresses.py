"""Addresses to print, project or pass on."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

_QUIET_ZONE = 4


def site_url(request: HttpRequest, path: str = "") -> str:
    """An address that works on other devices, even when the teacher is on the server itself."""
    return (settings.SITE_URL or request.build_absolute_uri("/")).rstrip("/") + path


def qr_code(url: str, label: str) -> SafeString:
    # Naming a mask skips the search for the best one, which is most of the work.
    code = segno.make_qr(url, error="m", mask=2)
    rows = (
        "".join(f"M{x} {y}h1v1h-1z" for x, dark in enumerate(row) if dark)
        for y, row in enumerate(code.matrix)
    )
    return format_html(
        '<svg class="qr" viewBox="{0} {0} {1} {1}" role="img" aria-label="{2}">'
        '<rect x="{0}" y="{0}" width="{1}" height="{1}" fill="#fff"/>'
        '<path d="{3}" fill="#000" shape-rendering="crispEdges"/></svg>',
        -_QUIET_ZONE,
        len(code.matrix) + 2 * _QUIET_ZONE,
        label,
        "".join(rows),
    )
