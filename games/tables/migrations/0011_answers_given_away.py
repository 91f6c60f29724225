"""Marks the right answers that the target or a hint had shown. No stored score changes."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef, Q

SOLUTION_SHOWN = 3


def mark(apps: Apps, _schema_editor: object) -> None:
    turns = apps.get_model("tables", "Turn").objects.filter(
        Q(target=OuterRef("expected")) | Q(hint_stage=SOLUTION_SHOWN),
        seat=OuterRef("seat"),
        number=OuterRef("turn"),
    )
    answers = apps.get_model("tables", "Answer").objects
    answers.filter(Exists(turns), correct=True).update(given_away=True)


class Migration(migrations.Migration):
    dependencies = [("tables", "0010_characters_lessons_and_timing")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
