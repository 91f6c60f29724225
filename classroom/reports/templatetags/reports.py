from django import template
from django.template import RequestContext
from django.template.defaulttags import querystring
from django.utils.html import format_html

from classroom.common import figures
from games.tables.direction import bdi
from games.tables.templatetags.art import icon

from .. import history

register = template.Library()

register.filter(history.title_of)
register.filter("played_for", history.label_of)
register.filter(figures.short_day)
register.filter(figures.short_time, expects_localtime=True)


@register.simple_tag(takes_context=True)
def sort_link(context: RequestContext, order: str, key: object, label: str) -> str:
    """A heading that sorts the gradebook. An order is a column's key, after "-" for downwards."""
    upwards, downwards = order == f"{key}", order == f"-{key}"
    url = querystring(context, sort=f"-{key}" if upwards else key)
    arrow = icon("arrow-up" if upwards else "arrow-down") if upwards or downwards else ""
    return format_html('<a href="{}">{}{}</a>', url, bdi(label), arrow)


@register.simple_tag
def aria_sort(order: str, *keys: object) -> str:
    if order.removeprefix("-") not in map(str, keys):
        return ""
    return format_html(' aria-sort="{}"', "descending" if order[0] == "-" else "ascending")
