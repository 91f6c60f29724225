import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("people", "0015_supports"),
    ]

    operations = [
        migrations.CreateModel(
            name="Aim",
            fields=[
                (
                    "student",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="aim",
                        serialize=False,
                        to="people.student",
                    ),
                ),
                (
                    "grade",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Kindergarten"),
                            (1, "Grade 1"),
                            (2, "Grade 2"),
                            (3, "Grade 3"),
                            (4, "Grade 4"),
                            (5, "Grade 5"),
                            (6, "Grade 6"),
                            (7, "Grade 7"),
                        ],
                        verbose_name="check for",
                    ),
                ),
                (
                    "right",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(24),
                        ],
                        verbose_name="goal, out of 24",
                    ),
                ),
                ("set_on", models.DateField()),
                ("by", models.DateField()),
                (
                    "weeks_apart",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (1, "Every week"),
                            (2, "Every two weeks"),
                            (0, "Only when I give one"),
                        ],
                        default=2,
                        verbose_name="put a check on their Home",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("text", models.CharField(max_length=200, verbose_name="what was changed")),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="people.student",
                    ),
                ),
            ],
            options={
                "ordering": ["date", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Check",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "grade",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Kindergarten"),
                            (1, "Grade 1"),
                            (2, "Grade 2"),
                            (3, "Grade 3"),
                            (4, "Grade 4"),
                            (5, "Grade 5"),
                            (6, "Grade 6"),
                            (7, "Grade 7"),
                        ]
                    ),
                ),
                ("date", models.DateField()),
                ("problems", models.JSONField(default=list)),
                ("answers", models.JSONField(default=list)),
                ("right", models.PositiveSmallIntegerField(null=True)),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checks",
                        to="people.student",
                    ),
                ),
            ],
            options={
                "ordering": ["date", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("right", None)),
                        fields=("student",),
                        name="one_unfinished_check",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("right__lte", 24)), name="check_in_range"
                    ),
                ],
            },
        ),
    ]
