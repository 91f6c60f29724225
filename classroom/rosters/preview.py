"""The page on which a teacher looks a plan over, answers its questions and confirms it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from zlib import crc32

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from classroom.people.access import TeacherRequest
from classroom.people.models import Class, Student
from classroom.people.names import fold
from classroom.years import leavers

from . import applying
from .plan import Option, Plan, Row, Target


@dataclass(frozen=True)
class Line:
    """A row as the page shows it."""

    row: Row
    name: str  # of its field
    options: list[tuple[str, str, bool]]  # each value and label, and whether it is chosen
    error: str


@dataclass(frozen=True)
class LeaverBox:
    """A checkbox that marks children as leavers."""

    value: str
    label: str
    students: list[Student]
    is_checked: bool


class Preview:
    """Making one puts the posted answers into the plan's rows."""

    def __init__(self, request: TeacherRequest, plan: Plan) -> None:
        self.request, self.plan = request, plan
        self._own_classes = set(request.teacher.classes.all())
        for row in plan.rows:
            by_value = {_value(row, option): option for option in row.options}
            row.choice = by_value.get(request.POST.get(_field_name(row), ""), row.choice)
        self._times_chosen = Counter(row.student for row in plan.rows if row.student)
        self.keeps_names = "keep_names" in request.POST
        self._checked = set(request.POST.getlist("leaver"))
        self._gone = {fold(child.name) for child in plan.roster.gone}
        self.missing = {
            school_class: list(self._leaver_boxes(school_class, students))
            for school_class, students in plan.unlisted().items()
        }
        # Only the button that confirms sends the fingerprint of the plan that its page showed.
        self._confirmed = request.POST.get("confirm", "")
        self.has_changed = self._confirmed not in ("", plan.fingerprint)
        self.has_errors = any(map(self._error, plan.rows))

    @property
    def is_confirmed(self) -> bool:
        return bool(self._confirmed) and not self.has_changed and not self.has_errors

    def apply(self, new_class_settings: Mapping[str, str]) -> None:
        totals = self.plan.totals
        leaving = {
            school_class: [student for box in boxes if box.is_checked for student in box.students]
            for school_class, boxes in self.missing.items()
        }
        moving = [row.student for row in self.plan.rows if row.outcome == "arriving"]
        stopped = [student.pk for student in chain(moving, *leaving.values()) if student]
        Student.objects.filter(pk__in=stopped).call_in_answers()
        applying.apply(self.plan, new_class_settings, rename=not self.keeps_names)
        for school_class, gone in leaving.items():
            if gone:
                leavers.mark(school_class, gone)
                totals["leavers"] += len(gone)
        words = {
            "classes": _("New classes: %d."),
            "new": _("New students: %d."),
            "arriving": _("Moved, and in need of a new card: %d."),
            "elsewhere": _("Left in another class: %d."),
            "leavers": _("Leavers: %d."),
        }
        counts = [text % totals[key] for key, text in words.items() if totals[key]]
        messages.success(self.request, " ".join([_("Saved."), *counts]))

    def render(self, **context: object) -> HttpResponse:
        plan = self.plan
        context |= {
            "preview": self,
            "plan": plan,
            "questions": [self._line(row) for row in plan.rows if row.is_question],
            "elsewhere": [self._line(row) for row in plan.rows if _is_in_another_class(row)],
            "targets": [self._panel(target) for target in plan.targets if target.is_needed],
            "renamed": [] if plan.accounts else [row for row in plan.rows if row.renames],
            "in_several": [row for row in plan.rows if row.is_in_several],
        }
        return render(self.request, "rosters/preview.html", context)

    def _panel(self, target: Target) -> tuple[Target, Counter[str], list[Line]]:
        """A class, its counts, and those of its rows that the page has not shown further up."""
        rows = [row for row in target.rows if not (row.is_question or _is_in_another_class(row))]
        rows.sort(key=lambda row: row.outcome == "staying")
        return target, Counter(row.outcome for row in target.rows), list(map(self._line, rows))

    def _line(self, row: Row) -> Line:
        options = [
            (_value(row, option), self._label(row, option), option == row.choice)
            for option in row.options
        ]
        return Line(row, _field_name(row), options, self._error(row) if self._confirmed else "")

    def _error(self, row: Row) -> str:
        if row.choice is None:
            return _("Choose an answer.")
        is_twice = row.joins and row.student and self._times_chosen[row.student] > 1
        return _("This student is chosen twice.") if is_twice else ""

    def _label(self, row: Row, option: Option) -> str:
        student = option.student
        if student is None and not option.joins:
            return _("Skip this row")
        if student is None:
            return _("A different child: add as new") if row.options[0].student else _("New")
        if student.school_class_id == row.target.class_id:
            if self.plan.accounts or row.is_question or student.name != row.child.name:
                return _("The same child as %(name)s, in this class") % {"name": student}
            return _("Already in the class")
        if option.joins:
            return _("The same child: move them here from %(place)s") % self._place(student)
        return _("The same child: they stay in %(place)s") % self._place(student)

    def _place(self, student: Student) -> dict[str, str]:
        """Another teacher's class is private, so it is named only by its teachers."""
        school_class = student.school_class
        if school_class.pk in self.plan.classes_in_reach:
            return {"place": f"{school_class} ({student})"}
        teachers = ", ".join(map(str, school_class.teachers.all()))
        return {"place": _("the class of %(teachers)s") % {"teachers": teachers}}

    def _leaver_boxes(self, school_class: Class, students: list[Student]) -> Iterator[LeaverBox]:
        """The administrator is told only those of a colleague's children whom the list names."""
        unnamed = []
        for student in students:
            label, value = str(student), str(student.pk)
            if fold(student.name) in self._gone:
                label = _("%(name)s, who the list says has left") % {"name": student}
            elif school_class not in self._own_classes:
                unnamed.append(student)
                continue
            yield LeaverBox(value, label, [student], value in self._checked)
        if unnamed:
            value = "-".join(str(student.pk) for student in unnamed)
            label = _("%(count)d whom only the class’s teachers can see") % {"count": len(unnamed)}
            yield LeaverBox(value, label, unnamed, value in self._checked)


def _is_in_another_class(row: Row) -> bool:
    """Whether the child was recognized, and stays where they are unless the teacher moves them."""
    return not row.is_question and not row.options[0].joins


def _field_name(row: Row) -> str:
    """With the name in it, so that an answer cannot pass to another row if the list is reread."""
    return f"row-{row.position}-{crc32(row.child.name.encode())}"


def _value(row: Row, option: Option) -> str:
    if option.student:
        return f"{'join' if option.joins else 'leave'}-{option.student.pk}"
    if not option.joins:
        return "out"
    # So that "new" on an old page is not taken for "a different child" than one added since.
    return "other" if row.options[0].student else "new"
