"""Built in to every template, so that no form can be left out. See `double_clicks`."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from .double_clicks import STAMP

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's own tag, and a stamp that tells this copy of the form from every other."""
    token = CsrfTokenNode().render(context)
    return format_html('{}<input type="hidden" {}>', token, stamp())


@register.simple_tag
def stamp() -> str:
    """Attributes for a button that leaves the table, whose form has no stamp to slow its moves."""
    return format_html('name="{}" value="{}"', STAMP, secrets.token_urlsafe(16))
