from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def give_seats_their_assignment(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("tables", "Seat").objects.filter(player__isnull=False)
    games = apps.get_model("assignments", "ClassGame").objects.filter(assignment__isnull=False)
    own = apps.get_model("assignments", "OwnAssignment").objects.all()
    seats.filter(table__in=games.values("pk")).update(
        assignment=Subquery(games.filter(pk=OuterRef("table")).values("assignment"))
    )
    seats.filter(pk__in=own.values("pk")).update(
        assignment=Subquery(own.filter(pk=OuterRef("pk")).values("assignment"))
    )


class Migration(migrations.Migration):
    dependencies = [
        ("assignments", "0010_finished_children_and_copies"),
        ("tables", "0009_seats_own_their_assignment"),
    ]

    operations = [migrations.RunPython(give_seats_their_assignment)]
