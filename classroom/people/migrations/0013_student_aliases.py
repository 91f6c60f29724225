from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0012_drop_old_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="student",
            name="aliases",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
