from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("people", "0008_stays"), ("practice", "0003_record_the_past")]

    operations = [
        migrations.RemoveField(model_name="student", name="former_classes"),
        migrations.AddField(
            model_name="student",
            name="former_classes",
            field=models.ManyToManyField(
                related_name="former_students", through="people.Stay", to="people.class"
            ),
        ),
    ]
