from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0002_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="class",
            name="is_remnant",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="student",
            name="former_classes",
            field=models.ManyToManyField(
                blank=True, related_name="former_students", to="people.class"
            ),
        ),
        migrations.AddField(
            model_name="student",
            name="joined_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="student",
            name="moved_up_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
