from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0003_moves_of_version_two"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="stand_in_worked_last",
            field=models.BooleanField(default=False),
        ),
    ]
