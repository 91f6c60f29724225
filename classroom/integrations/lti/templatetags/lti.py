"""What the rest of the site shows of a platform. This loads without the library."""

from django import template
from django.db.models import Count, Q, QuerySet

from classroom.people.models import Class

from ... import has_lti
from ..models import Course, Platform, Score

register = template.Library()


@register.simple_tag
def platforms() -> QuerySet[Platform]:
    return Platform.objects.annotate(linked=Count("courses__school_class")).order_by("name", "pk")


@register.inclusion_tag("integrations/lti/_course_panel.html")
def course_panel(school_class: Class) -> dict[str, object]:
    if not has_lti():
        return {}
    course = Course.objects.filter(school_class=school_class).first()
    return {"course": course, "platform": course.platform if course else Platform.objects.first()}


@register.inclusion_tag("integrations/lti/_held_up.html")
def scores_held_up(school_class: Class) -> dict[str, object]:
    """Says nothing of a score that is merely on its way."""
    waiting = Score.objects.waiting().filter(column__course__school_class=school_class)
    stopped = Q(column__course__failures__gt=0) | Q(column__course__platform__is_held=True)
    count = has_lti() and (waiting.filter(~Q(refusal="") | stopped) | waiting.in_doubt()).count()
    return {"school_class": school_class, "count": count}


@register.inclusion_tag("integrations/lti/_held_platforms.html")
def held_platforms() -> dict[str, object]:
    """For the administrator, after a restore."""
    return {"platforms": has_lti() and Platform.objects.filter(is_held=True)}
