from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0009_seats_own_their_assignment"),
    ]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="given_away",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="answer",
            name="skill",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="answer",
            name="step",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="answer",
            name="thought_ms",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="character",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="seat",
            name="lesson",
            field=models.CharField(blank=True, max_length=90),
        ),
        migrations.AlterField(
            model_name="gamesession",
            name="scoring",
            field=models.PositiveSmallIntegerField(default=3),
        ),
    ]
