from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("practice", "0005_carry_over")]

    operations = [
        migrations.RemoveConstraint(
            model_name="practiceplan",
            name="practice_plan_in_range",
        ),
        migrations.RemoveField(
            model_name="day",
            name="is_final",
        ),
        migrations.RemoveField(
            model_name="practiceplan",
            name="grade",
        ),
        migrations.AddConstraint(
            model_name="practiceplan",
            constraint=models.CheckConstraint(
                condition=models.Q(("days_a_week__range", (1, 7)), ("minutes__gt", 0)),
                name="practice_plan_in_range",
            ),
        ),
        migrations.DeleteModel(
            name="Summary",
        ),
    ]
