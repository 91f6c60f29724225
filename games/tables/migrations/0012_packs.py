import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0011_answers_given_away"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pack",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pack",
                        serialize=False,
                        to="tables.gamesession",
                    ),
                ),
                ("answer_count", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="answer",
            name="wrong_answers",
        ),
    ]
