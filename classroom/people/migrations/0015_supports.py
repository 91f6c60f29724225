import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0014_class_grade"),
    ]

    operations = [
        migrations.AddField(
            model_name="student",
            name="has_calm_pages",
            field=models.BooleanField(default=False, verbose_name="larger and calmer pages"),
        ),
        migrations.AddField(
            model_name="student",
            name="minutes",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(2),
                    django.core.validators.MaxValueValidator(30),
                ],
                verbose_name="minutes a day",
            ),
        ),
        migrations.AddField(
            model_name="student",
            name="read_aloud",
            field=models.BooleanField(default=False, verbose_name="read prompts aloud"),
        ),
        migrations.AddField(
            model_name="student",
            name="sees_pictures",
            field=models.BooleanField(default=False, verbose_name="pictures always on"),
        ),
        migrations.AddField(
            model_name="student",
            name="specialists",
            field=models.ManyToManyField(blank=True, related_name="supported", to="people.teacher"),
        ),
    ]
