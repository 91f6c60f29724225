import datetime
from collections.abc import Sequence
from typing import Self

import msgspec
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction

from classroom.people.models import Class, Student
from classroom.people.models.students import student_topic
from games import live
from games.engine.skills import Problem
from games.tables.locks import lock_row
from games.tables.prepared import Lookup

from .content import BLUEPRINTS, LENGTH, form_for

GRADES = {grade: Class.GRADES[grade] for grade in BLUEPRINTS}
_OPEN_FOR = datetime.timedelta(weeks=2)


class CheckQuerySet(models.QuerySet["Check"]):
    def taken(self) -> Self:
        return self.exclude(right=None)

    def open_on(self, day: datetime.date) -> Self:
        return self.open_since(day - _OPEN_FOR)

    def open_since(self, given_after: datetime.date) -> Self:
        return self.filter(right=None, date__gt=given_after)

    @transaction.atomic
    def give(self, students: Sequence[Student], grade: int) -> None:
        """A child who has begun one for this grade goes on with it."""
        for student in sorted(students, key=lambda student: student.pk):
            lock_row(student)
            today, own = student.school_class.today, self.filter(student=student)
            if not own.open_on(today).filter(grade=grade).exists():
                own.filter(right=None).delete()
                problems = msgspec.to_builtins(form_for(grade, today))
                self.create(student=student, grade=grade, date=today, problems=problems)
        live.touch(*(student_topic(student.pk) for student in students))


class Check(models.Model):
    """One child's check. Its answers are kept out of their record, so that it stays independent."""

    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="checks")
    grade = models.PositiveSmallIntegerField(choices=GRADES)
    date = models.DateField()  # when it was given, and in the end when it was finished
    # Both are empty for one on paper. An answer is the text given, and whether that was right.
    problems = models.JSONField(default=list)
    answers = models.JSONField(default=list)
    right = models.PositiveSmallIntegerField(null=True)  # empty until it is finished

    objects = CheckQuerySet.as_manager()

    class Meta:
        ordering = ["date", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["student"], condition=models.Q(right=None), name="one_unfinished_check"
            ),
            models.CheckConstraint(name="check_in_range", condition=models.Q(right__lte=LENGTH)),
        ]

    def __str__(self) -> str:
        return f"{self.get_grade_display()} check of {self.date}"

    def is_open_on(self, day: datetime.date) -> bool:
        return self.right is None and self.date > day - _OPEN_FOR

    @property
    def asked(self) -> list[Problem]:
        return msgspec.convert(self.problems, list[Problem])

    @property
    def next_problem(self) -> Problem:
        return self.asked[len(self.answers)]

    @property
    def misses(self) -> list[tuple[Problem, str]]:
        pairs = zip(self.asked, self.answers, strict=False)
        return [(problem, given) for problem, (given, is_right) in pairs if not is_right]

    def answer(self, given: str, *, is_right: bool) -> None:
        self.answers.append([given, is_right])
        if len(self.answers) == len(self.problems):
            self.right = sum(is_right for _given, is_right in self.answers)
            self.date = self.student.school_class.today
        self.save()


class Aim(models.Model):
    """The score that a teacher is working toward with one child, and how often to check."""

    student = models.OneToOneField(
        Student, primary_key=True, on_delete=models.CASCADE, related_name="aim"
    )
    grade = models.PositiveSmallIntegerField("check for", choices=GRADES)
    right = models.PositiveSmallIntegerField(
        f"goal, out of {LENGTH}", validators=[MinValueValidator(1), MaxValueValidator(LENGTH)]
    )
    set_on = models.DateField()
    by = models.DateField()
    weeks_apart = models.PositiveSmallIntegerField(
        "put a check on their Home",
        choices={1: "Every week", 2: "Every two weeks", 0: "Only when I give one"},
        default=2,
    )

    def __str__(self) -> str:
        return f"{self.right} of {LENGTH} by {self.by}"

    def wants_a_check(self, today: datetime.date) -> bool:
        """Weeks begin on Sunday here, so that one taken late does not put off all the rest."""
        if not self.weeks_apart or today > self.by:
            return False
        since = today - datetime.timedelta(today.isoweekday() % 7, weeks=self.weeks_apart - 1)
        return not self.student.checks.taken().filter(grade=self.grade, date__gte=since).exists()


class Note(models.Model):
    """What a teacher changed for one child, to be marked on their graph."""

    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="notes")
    date = models.DateField()
    text = models.CharField("what was changed", max_length=200)

    class Meta:
        ordering = ["date", "pk"]

    def __str__(self) -> str:
        return self.text


def is_waiting(student: Student) -> bool:
    """Whether the child has a check to take."""
    today = student.school_class.today
    if _open_checks.first(student.pk, today - _OPEN_FOR):
        return True
    aim = _aim.first(student.pk)
    return bool(aim and aim.wants_a_check(today))


@Lookup
def _open_checks(student_id: int, given_after: datetime.date) -> models.QuerySet[Check]:
    return Check.objects.filter(student=student_id).open_since(given_after)


@Lookup
def _aim(student_id: int) -> models.QuerySet[Aim]:
    return Aim.objects.filter(student=student_id)
