"""Days of practice, written as the rows that they leave, without playing them."""

from datetime import datetime, time, timedelta

from classroom.learning import storing
from classroom.learning.models import Change, Question
from classroom.practice.models import week_start

_KNOWN = ["1 + 2", "1 + 3", "1 + 4", "2 + 3", "2 + 4"]
_SECONDS = 5  # for each answer


def weeks_ago(school_class, weeks):
    """That week's Monday."""
    return week_start(school_class.today, [0]) - timedelta(weeks=weeks)


def put_at(student, skill, day, kind=Change.Kind.MOVE):
    made_at = datetime.combine(day, time(0), student.school_class.zone)
    Change.objects.create(student=student, kind=kind, skill=skill, date=day, made_at=made_at)
    storing.rebuild(student)


def answer_on(student, day, *, right=40, missing=(), began_at=None):
    """A day of three minutes, which 36 right answers fill."""
    at = began_at or datetime.combine(day, time(0, 1), student.school_class.zone)
    terms = {"school_class": student.school_class, "grade": 3, "minutes": 3}
    row = student.practice_days.create(date=day, began_at=at, **terms)
    questions = []
    for fact in [*(_KNOWN * right)[:right], *missing]:
        question = Question(student=student, skill="within-10", fact=fact, text=fact, asked_at=at)
        at += timedelta(seconds=_SECONDS)
        question.expected, question.given, question.answered_at = 1, int(fact not in missing), at
        questions.append(question)
    Question.objects.bulk_create(questions)
    row.right, row.answers, row.seconds_worked = right, len(questions), _SECONDS * right
    storing.rebuild(student)
    storing.sum_up(row, storing.record_of(student), at)
    row.save()
