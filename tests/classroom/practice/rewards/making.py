from datetime import timedelta

from classroom.learning.models import Day


def record_days(student, count):
    """Finished days of practice, all alike, that end today."""
    today = student.school_class.today
    Day.objects.bulk_create(
        Day(student=student, date=today - timedelta(ago), grade=1, minutes=1, is_done=True, right=3)
        for ago in range(count)
    )
