from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0013_student_aliases"),
    ]

    operations = [
        migrations.AddField(
            model_name="class",
            name="grade",
            field=models.PositiveSmallIntegerField(
                blank=True,
                choices=[
                    (0, "Kindergarten"),
                    (1, "Grade 1"),
                    (2, "Grade 2"),
                    (3, "Grade 3"),
                    (4, "Grade 4"),
                    (5, "Grade 5"),
                    (6, "Grade 6"),
                    (7, "Grade 7"),
                    (8, "Grade 8"),
                ],
                null=True,
                verbose_name="grade",
            ),
        ),
    ]
