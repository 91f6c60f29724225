from django.apps.registry import Apps
from django.db import migrations


def record_earlier_moves(apps: Apps, _schema_editor: object) -> None:
    """Release 1.0.0 kept no record of a move, but a game shows which class it was played in."""
    Seat = apps.get_model("tables", "Seat")
    Left = apps.get_model("people", "Student").former_classes.through
    played = (
        Seat.objects.filter(
            player__student__isnull=False, table__class_game__school_class__isnull=False
        )
        .values_list("player", "player__student__school_class", "table__class_game__school_class")
        .order_by()
        .distinct()
    )
    Left.objects.bulk_create(
        (Left(student_id=child, class_id=then) for child, now, then in played if then != now),
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("assignments", "0005_assignment_created_at"),
        ("people", "0003_joining_and_leaving_classes"),
    ]

    operations = [migrations.RunPython(record_earlier_moves, migrations.RunPython.noop)]
