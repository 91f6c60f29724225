import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0007_leaders_and_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="class",
            name="leavers_of",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="people.class",
            ),
        ),
        migrations.CreateModel(
            name="Stay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField(blank=True, null=True)),
                ("moved_up_at", models.DateTimeField(blank=True, null=True)),
                ("left_at", models.DateTimeField(null=True)),
                ("ended_year", models.BooleanField(default=False)),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stays",
                        to="people.class",
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="past_stays",
                        to="people.student",
                    ),
                ),
            ],
            options={
                "ordering": ["left_at", "pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="stay",
            constraint=models.CheckConstraint(
                condition=models.Q(("left_at__isnull", False)), name="only_past_stays_are_saved"
            ),
        ),
    ]
