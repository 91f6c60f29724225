import datetime

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import classroom.activities.rally.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("people", "0015_supports"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rally",
            fields=[
                (
                    "school_class",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rally",
                        serialize=False,
                        to="people.class",
                    ),
                ),
                ("in_teams", models.BooleanField()),
                (
                    "seed",
                    models.CharField(
                        default=classroom.activities.rally.models._new_seed, max_length=16
                    ),
                ),
                ("began_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                ("paused_for", models.DurationField(default=datetime.timedelta)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField()),
                ("points", models.FloatField(default=0)),
                ("right", models.PositiveSmallIntegerField(default=0)),
                ("tried_for", models.FloatField(default=0)),
                ("tried_at", models.FloatField(default=0)),
                ("lately", models.CharField(blank=True, max_length=6)),
                ("calls", models.CharField(default="---", max_length=3)),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="people.student",
                    ),
                ),
                (
                    "rally",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="rally.rally",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("rally", "student"), name="one_player_per_child"
                    )
                ],
            },
        ),
    ]
