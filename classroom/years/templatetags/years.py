from typing import Any

from django import template
from django.db.models import Count, Min

from classroom.people.models import Teacher

from .. import leavers
from ..models import Handover, Leaver, Retention

register = template.Library()


@register.inclusion_tag("years/_news.html")
def year_news(teacher: Teacher) -> dict[str, Any]:
    """For the top of a teacher's Classes page: offers, and who is about to be erased."""
    offers = Handover.objects.select_related("school_class", "offered_by__user", "offered_to__user")
    from_own_classes = offers.pending().filter(school_class__teachers=teacher)
    own = Leaver.objects.filter(student__school_class__teachers=teacher)
    leavers.warn(Leaver.objects.all() if teacher.is_administrator else own)
    soon = {"count": Count("erase_at"), "first": Min("erase_at")}
    others, needs_period = {}, False
    if teacher.is_administrator:
        others = Leaver.objects.exclude(pk__in=own).aggregate(**soon)
        needs_period = Leaver.objects.exists() and not Retention.objects.exists()
    return {
        "incoming": offers.awaiting(teacher),
        "outgoing": from_own_classes.exclude(offered_to=teacher),
        "warned": own.aggregate(**soon),
        "others_warned": others,
        "needs_period": needs_period,
    }
