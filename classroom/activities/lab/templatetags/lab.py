from django import template
from django.db.models import QuerySet
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from classroom.common.figures import rounded
from classroom.people.models import Student
from games.tables.prepared import Lookup

from ..dot_plot import Dot
from ..models import Lab

register = template.Library()


@register.simple_tag
def open_lab(student: Student) -> Lab | None:
    return _open_lab.first(student.school_class_id)


@Lookup
def _open_lab(class_id: int) -> QuerySet[Lab]:
    return Lab.objects.filter(pk=class_id, is_open=True)


@register.simple_tag
def circles(dots: list[Dot]) -> str:
    """A plot has up to a thousand dots, and a template's loop takes three times as long."""
    return format_html_join("", '<circle cx="{}" cy="{}" r="{}" class="{}"/>', dots)


@register.filter
def share_of(part: int, whole: int) -> str:
    """A whole percentage that never rounds "nearly always" to always, or "hardly ever" to never."""
    percent = rounded(100 * part / whole)
    figure = str(percent)
    if 0 < part < whole:
        figure = {0: "<1", 100: ">99"}.get(percent, figure)
    return _("%(percent)s%%") % {"percent": figure}
