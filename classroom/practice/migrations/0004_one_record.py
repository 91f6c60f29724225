import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0014_class_grade"),
        ("practice", "0003_record_the_past"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredRecord",
            fields=[
                (
                    "student",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="record",
                        serialize=False,
                        to="people.student",
                    ),
                ),
                ("version", models.PositiveSmallIntegerField(default=0)),
                ("data", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="day",
            name="last_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="change",
            name="kind",
            field=models.CharField(
                choices=[
                    ("pin", "Pinned"),
                    ("cap", "Capped"),
                    ("release", "Pin or cap lifted"),
                    ("move", "Moved"),
                    ("place", "Placed again"),
                    ("untimed", "Speed left out"),
                    ("timed", "Speed counted"),
                    ("aside", "Day set aside"),
                    ("was-on", "Carried over"),
                    ("mastered", "Mastered"),
                ],
                max_length=10,
            ),
        ),
    ]
