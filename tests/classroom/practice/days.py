"""Days of practice written as the answers that they are derived from."""

from datetime import datetime, time, timedelta

from classroom.learning.models import Change, Question
from classroom.learning.progress import progress
from classroom.practice.models import week_start

_KNOWN = ["1 + 2", "1 + 3", "1 + 4", "2 + 3", "2 + 4"]


def weeks_ago(school_class, weeks):
    """That week's Monday."""
    return week_start(school_class.today, [0]) - timedelta(weeks=weeks)


def put_at(student, skill, day, kind=Change.Kind.MOVE):
    made_at = datetime.combine(day, time(0), student.school_class.zone)
    Change.objects.create(student=student, kind=kind, skill=skill, date=day, made_at=made_at)


def answer_on(student, day, *, right=40, missing=(), began_at=None):
    """A day of three minutes, which 36 right answers fill."""
    at = began_at or datetime.combine(day, time(0, 1), student.school_class.zone)
    student.practice_days.create(
        school_class=student.school_class, date=day, began_at=at, grade=3, minutes=3
    )
    questions = []
    for fact in [*(_KNOWN * right)[:right], *missing]:
        question = Question(student=student, skill="within-10", fact=fact, text=fact, asked_at=at)
        at += timedelta(seconds=5)
        question.expected, question.given, question.answered_at = 1, int(fact not in missing), at
        questions.append(question)
    Question.objects.bulk_create(questions)
    progress(student)
