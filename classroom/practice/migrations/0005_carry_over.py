"""Keeps what answers alone cannot give back: where each child was, and what they had mastered.

The records themselves are built from the answers when the site next starts.
"""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F
from django.utils import timezone

# For each place on the ladder of 15 skills, and its top, the same place among the 28.
POSITIONS = (4, 6, 7, 8, 9, 10, 11, 17, 18, 21, 22, 23, 24, 26, 27, 28)


def carry_over(apps: Apps, _schema_editor: object) -> None:
    for plan in apps.get_model("practice", "PracticePlan").objects.all():
        apps.get_model("people", "Class").objects.filter(pk=plan.pk).update(grade=plan.grade)
    days = apps.get_model("practice", "Day").objects
    days.update(last_at=F("began_at"))
    placed = days.exclude(skill="")
    for old, new in reversed(list(enumerate(POSITIONS))):
        placed.filter(position__gte=old, position__lt=old + 1).update(
            position=F("position") + new - old
        )

    changes = apps.get_model("practice", "Change").objects
    for child in placed.order_by().values_list("student", flat=True).distinct():
        own = placed.filter(student=child).order_by("date")
        for day in {own.first(), own.last()}:
            changes.create(student_id=child, kind="was-on", **place_after(day))
    for summary in apps.get_model("practice", "Summary").objects.iterator():
        for skill, day in summary.knowledge["place"].get("mastered", {}).items():
            made_at = min(datetime.combine(date.fromisoformat(day), time.max, UTC), timezone.now())
            terms = {"skill": skill, "date": day, "made_at": made_at}
            changes.create(student_id=summary.pk, kind="mastered", **terms)


def place_after(day: Any) -> dict[str, object]:
    made_at = min(day.began_at + timedelta(hours=1), timezone.now())
    return {"skill": day.skill, "step": day.step, "date": day.date, "made_at": made_at}


class Migration(migrations.Migration):
    dependencies = [("practice", "0004_one_record")]

    operations = [migrations.RunPython(carry_over)]
