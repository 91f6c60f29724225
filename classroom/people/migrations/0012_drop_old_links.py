from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("people", "0011_copy_links")]

    operations = [
        migrations.DeleteModel(name="FamilyLink"),
        migrations.DeleteModel(name="Invitation"),
        migrations.DeleteModel(name="SubstituteLink"),
    ]
