from datetime import timedelta

from django.utils import timezone

from classroom.learning.models import Day, Question
from classroom.learning.progress import progress

_ANSWER = timedelta(seconds=20)


def record_days(student, count):
    """Finished days of a minute's practice, all alike, that end today."""
    days, questions = [], []
    # By the class's clock, or a day of 25 hours would get two of them.
    now = timezone.localtime(timezone=student.school_class.zone)
    latest = max(now - timedelta(minutes=2), now.replace(hour=0, minute=0, second=0))
    for ago in reversed(range(count)):
        began = latest - timedelta(days=ago)
        days.append(Day(student=student, date=began.date(), began_at=began, grade=1, minutes=1))
        for number in range(3):
            asked = Question(student=student, skill="within-10", fact="3 + 4", text="3 + 4")
            asked.expected = asked.given = 7
            asked.asked_at = began + number * _ANSWER
            asked.answered_at = asked.asked_at + _ANSWER
            questions.append(asked)
    Day.objects.bulk_create(days)
    Question.objects.bulk_create(questions)
    progress(student)
