from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("assignments", "0011_give_seats_their_assignment")]

    operations = [
        migrations.DeleteModel("OwnAssignment"),
        migrations.RemoveField("classgame", "is_mixed"),
        migrations.RenameField("assignment", "computer_level", "computer_strength"),
    ]
