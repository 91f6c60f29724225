from typing import Any

from django import template
from django.conf import settings

from .. import health

register = template.Library()


@register.inclusion_tag("admin/_health.html")
def site_health(*, only_trouble: bool = False) -> dict[str, Any]:
    """For the administrator alone: it names files on the server."""
    return {
        "record": health.read(),
        "disk_is_full": health.disk_is_full(),
        "daily": settings.BACKUPS_KEPT != 0,
        "only_trouble": only_trouble,
    }
