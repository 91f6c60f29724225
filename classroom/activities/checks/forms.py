from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from classroom.common.forms import EditForm
from classroom.common.ids import IdMultipleChoiceField
from classroom.people.models import Class, Student
from games.engine.expressions import load_number
from games.engine.moves import PlayProblem
from games.engine.refusals import Refusal
from games.engine.resolving import resolve_problem
from games.engine.skills import Problem
from games.tables import wording
from games.tables.locks import lock_row

from .content import LENGTH
from .models import GRADES, Aim, Check, Note

_DATE_INPUT = forms.DateInput({"type": "date"}, "%Y-%m-%d")
_YEAR = timedelta(days=366)


def usual_grade(school_class: Class) -> int | None:
    return None if school_class.grade is None else min(school_class.grade, max(GRADES))


def _within_the_year(day: date, today: date) -> date:
    if not today - _YEAR <= day <= today:
        raise ValidationError("Choose a day in the last twelve months.")
    return day


class GradeForm(forms.Form):
    grade = forms.TypedChoiceField(
        label="Check for", choices=[("", ""), *GRADES.items()], coerce=int
    )


class GiveForm(GradeForm):
    students = IdMultipleChoiceField(
        Student.objects.none(),
        error_messages={
            "required": "Check at least one child.",
            "invalid_choice": "One of those children is no longer in this class.",
        },
    )

    def __init__(self, children: QuerySet[Student], data: Any) -> None:
        super().__init__(data)
        cast(forms.ModelMultipleChoiceField, self.fields["students"]).queryset = children


class ScoresForm(GradeForm):
    """A field for each child. Entering a day's score again corrects it."""

    day = forms.DateField(label="Taken on", widget=_DATE_INPUT)

    def __init__(self, students: Sequence[Student], today: date, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.today, self.initial["day"] = today, today
        self.students = {f"right-{student.pk}": student for student in students}
        for name, student in self.students.items():
            self.fields[name] = forms.IntegerField(
                label=str(student), min_value=0, max_value=LENGTH, required=False
            )

    def scores(self) -> list[forms.BoundField]:
        return [self[name] for name in self.students]

    def clean_day(self) -> date:
        return _within_the_year(self.cleaned_data["day"], self.today)

    def clean(self) -> None:
        if any(self.data[name] for name in self.data.keys() - self.fields if "right-" in name):
            raise ValidationError("A child has left this class. Check the rest, and save again.")

    def save(self) -> int:
        """Returns how many scores there were."""
        data = self.cleaned_data
        scored = {
            child: data[name] for name, child in self.students.items() if data[name] is not None
        }
        for student in sorted(scored, key=lambda student: student.pk):
            lock_row(student)
            # The paper takes the place of one that was waiting, untouched, on that day.
            waiting = student.checks.filter(right=None, answers=[], date__lte=data["day"])
            waiting.filter(grade=data["grade"]).delete()
            same = {"student": student, "grade": data["grade"], "date": data["day"], "problems": []}
            Check.objects.filter(**same).delete()
            Check.objects.create(**same, right=scored[student])
        return len(scored)


class AimForm(EditForm):
    class Meta:
        model = Aim
        fields = ["grade", "right", "by", "weeks_apart"]
        widgets = {"by": _DATE_INPUT}
        help_texts = {
            "grade": "Choose one on which the child gets some right, and has room to grow."
        }

    def clean_by(self) -> date:
        day: date = self.cleaned_data["by"]
        today = self.instance.student.school_class.today
        if not today < day <= today + _YEAR:
            raise ValidationError("Choose a day in the next twelve months.")
        return day

    def save(self, commit: bool = True) -> Aim:
        if {"grade", "right", "by"} & set(self.changed_data):
            self.instance.set_on = self.instance.student.school_class.today
        aim: Aim = super().save(commit)
        return aim


class NoteForm(EditForm):
    class Meta:
        model = Note
        fields = ["date", "text"]
        widgets = {"date": _DATE_INPUT}
        help_texts = {
            "text": "Such as “Small group three times a week”. A family may ask to see it."
        }

    def clean_date(self) -> date:
        return _within_the_year(self.cleaned_data["date"], self.instance.student.school_class.today)


class AnswerForm(forms.Form):
    """It reads an answer as the games do. An empty one is allowed only when skipping."""

    given = forms.CharField(max_length=30, required=False)

    def __init__(self, problem: Problem, data: Any) -> None:
        super().__init__(data)
        self.problem, self.is_right = problem, False

    def clean_given(self) -> str:
        if "skip" in self.data:
            return ""
        given: str = self.cleaned_data["given"]
        try:
            meaning = resolve_problem(PlayProblem(card=0, answer=given), self.problem).meaning
        except Refusal as refusal:
            raise ValidationError(wording.refusal(refusal)) from None
        self.is_right = load_number(meaning or "") == self.problem.value
        return given
