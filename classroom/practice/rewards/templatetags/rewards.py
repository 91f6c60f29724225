from typing import Any

from django import template

from classroom.people.models import Student

from ..collection import collection_of

register = template.Library()


@register.inclusion_tag("rewards/_doors.html")
def reward_doors(student: Student, *, with_today: bool = False) -> dict[str, Any]:
    """The ways to the map and the collection."""
    return {"collection": collection_of(student), "with_today": with_today}
