import hashlib
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def copy_links(apps: Apps, _schema_editor: object) -> None:
    links, now = apps.get_model("people", "Link").objects, timezone.now()

    def copy(old: Any, **fields: object) -> None:
        digest = hashlib.sha256(old.token.encode()).hexdigest()
        links.create(digest=digest, token=old.token, **fields)

    for old in apps.get_model("people", "Invitation").objects.all():
        kind = "set-up" if old.for_first_teacher else "invitation"
        links.create(kind=kind, digest=old.digest, ends_at=old.expires_at)
    for old in apps.get_model("people", "SubstituteLink").objects.all():
        zone = ZoneInfo(old.school_class.time_zone)
        midnight = datetime.combine(old.day + timedelta(days=1), time(), zone)
        copy(old, kind="substitute", school_class=old.school_class, day=old.day, ends_at=midnight)
    for old in apps.get_model("people", "FamilyLink").objects.all():
        has_left = apps.get_model("years", "Leaver").objects.filter(pk=old.student_id).exists()
        ends_at = now if has_left else now + timedelta(days=365)
        copy(old, kind="family", student=old.student, issued_at=old.created_at, ends_at=ends_at)


class Migration(migrations.Migration):
    dependencies = [("people", "0010_one_table_of_links"), ("years", "0001_handovers_and_leavers")]

    operations = [migrations.RunPython(copy_links)]
