import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0009_former_classes_are_stays"),
    ]

    operations = [
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("set-up", "First teacher"),
                            ("invitation", "Invitation"),
                            ("reset", "Password reset"),
                            ("substitute", "Substitute"),
                            ("family", "Family"),
                        ],
                        max_length=10,
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("token", models.CharField(blank=True, max_length=22)),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ends_at", models.DateTimeField()),
                ("is_paused", models.BooleanField(default=False)),
                ("day", models.DateField(null=True)),
                (
                    "issued_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="people.teacher",
                    ),
                ),
                (
                    "school_class",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="people.class",
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="people.student",
                    ),
                ),
                (
                    "teacher",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="people.teacher",
                    ),
                ),
            ],
            options={
                "ordering": ["day", "student", "pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("kind__in", ["set-up", "invitation"]),
                    models.Q(("kind", "reset"), ("teacher__isnull", False)),
                    models.Q(
                        ("day__isnull", False),
                        ("kind", "substitute"),
                        ("school_class__isnull", False),
                    ),
                    models.Q(("kind", "family"), ("student__isnull", False)),
                    _connector="OR",
                ),
                name="link_opens_something",
            ),
        ),
    ]
