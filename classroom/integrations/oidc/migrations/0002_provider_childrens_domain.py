from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("oidc", "0001_providers_and_identities"),
    ]

    operations = [
        migrations.AddField(
            model_name="provider",
            name="childrens_domain",
            field=models.CharField(
                blank=True, max_length=253, verbose_name="the children’s domain"
            ),
        ),
    ]
