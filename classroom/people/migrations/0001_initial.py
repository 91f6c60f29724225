import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import classroom.people.credentials


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "username",
                    models.CharField(max_length=150, unique=True, verbose_name="username"),
                ),
                ("display_name", models.CharField(max_length=210, verbose_name="name")),
                ("is_active", models.BooleanField(default=True, verbose_name="can sign in")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Class",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "code",
                    models.CharField(
                        default=classroom.people.credentials.new_class_code,
                        max_length=8,
                        unique=True,
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(default="UTC", max_length=60, verbose_name="time zone"),
                ),
                (
                    "language",
                    models.CharField(default="en", max_length=10, verbose_name="language"),
                ),
                (
                    "secret",
                    models.CharField(
                        choices=[
                            ("pictures", "Three pictures"),
                            ("passphrase", "A typed passphrase"),
                        ],
                        default="pictures",
                        max_length=10,
                        verbose_name="children sign in with",
                    ),
                ),
                ("paused", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("archived_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "class",
                "verbose_name_plural": "classes",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("for_first_teacher", models.BooleanField(default=False)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField(default=0)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Teacher",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "is_administrator",
                    models.BooleanField(default=False, verbose_name="administrator"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Student",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("given_name", models.CharField(max_length=100, verbose_name="given name")),
                (
                    "family_name",
                    models.CharField(blank=True, max_length=100, verbose_name="family name"),
                ),
                ("namesake", models.PositiveSmallIntegerField(default=0)),
                ("language", models.CharField(blank=True, max_length=10, verbose_name="language")),
                (
                    "canvas_id",
                    models.CharField(blank=True, max_length=100, verbose_name="Canvas ID"),
                ),
                ("sis_id", models.CharField(blank=True, max_length=100, verbose_name="school ID")),
                (
                    "login",
                    models.CharField(blank=True, max_length=254, verbose_name="school login"),
                ),
                (
                    "email",
                    models.CharField(blank=True, max_length=254, verbose_name="school email"),
                ),
                ("section", models.CharField(blank=True, max_length=254, verbose_name="section")),
                (
                    "pictures",
                    models.CharField(
                        default=classroom.people.credentials.new_pictures, max_length=40
                    ),
                ),
                (
                    "passphrase",
                    models.CharField(
                        default=classroom.people.credentials.new_passphrase, max_length=60
                    ),
                ),
                (
                    "badge",
                    models.CharField(
                        default=classroom.people.credentials.new_token, max_length=22, unique=True
                    ),
                ),
                ("misses", models.PositiveIntegerField(default=0)),
                ("locked_until", models.DateTimeField(blank=True, null=True)),
                ("sign_outs", models.PositiveIntegerField(default=0)),
                ("signed_in_until", models.DateTimeField(blank=True, null=True)),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="students",
                        to="people.class",
                        verbose_name="class",
                    ),
                ),
            ],
            options={
                "ordering": ["given_name", "family_name", "pk"],
            },
        ),
        migrations.AddField(
            model_name="class",
            name="teachers",
            field=models.ManyToManyField(related_name="classes", to="people.teacher"),
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="groups",
                        to="people.class",
                    ),
                ),
                ("students", models.ManyToManyField(related_name="groups", to="people.student")),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("school_class", "name"), name="one_group_per_name"
                    )
                ],
            },
        ),
    ]
