import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("assignments", "0010_finished_children_and_copies"),
        ("tables", "0008_reports_skip_daily_practice"),
    ]

    operations = [
        migrations.RenameField("seat", "level", "strength"),
        migrations.RenameField("turn", "hint_level", "hint_stage"),
        migrations.AddField(
            "seat",
            "assignment",
            models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="played_seats",
                to="assignments.assignment",
            ),
        ),
        migrations.AddIndex(
            "seat",
            models.Index(
                condition=models.Q(("assignment__isnull", False)),
                fields=["assignment", "player"],
                name="seats_on_an_assignment",
            ),
        ),
        # The database holds no default, yet SQLite would copy both tables to change one.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "gamesession", "scoring", models.PositiveSmallIntegerField(default=2)
                ),
                migrations.AlterField(
                    "move", "version", models.PositiveSmallIntegerField(default=3)
                ),
            ]
        ),
    ]
