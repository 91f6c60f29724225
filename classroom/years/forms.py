from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm
from classroom.common.ids import IdChoiceField, IdMultipleChoiceField
from classroom.people import enrollment
from classroom.people.models import Class, Student, Teacher

from . import handing_over
from .models import Handover, Retention
from .moving_up import Destination, Moves, NewClass

_NEW, _LEAVING = "new", "leaving"
# Below Django's limit on a post's fields, with room for children who join while the page is open.
MOST_NEW_YEAR_FIELDS = 11_000


def _colleagues_of(teacher: Teacher) -> QuerySet[Teacher]:
    others = Teacher.objects.filter(user__is_active=True).exclude(pk=teacher.pk)
    return others.select_related("user").order_by("user__display_name")


def _with_username(teacher: Teacher) -> str:
    return f"{teacher} ({teacher.user.username})"


def _class_name_field() -> forms.CharField:
    return forms.CharField(label=_("Name of the new class"), max_length=80, required=False)


class OfferForm(forms.Form):
    teacher = IdChoiceField(Teacher.objects.none(), label=_("Hand over to"), empty_label="—")
    whole_class = forms.TypedChoiceField(
        label=_("Who goes"),
        choices=[
            (False, _("The children checked below, into a class of that teacher’s")),
            (True, _("The class itself, with its code and assignments. You leave it")),
        ],
        coerce=lambda value: value == "True",
        initial=False,
        widget=forms.RadioSelect,
    )
    students = IdMultipleChoiceField(
        Student.objects.none(),
        label=_("Students"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("One of those children is no longer in this class.")},
    )

    def __init__(self, data: Any, school_class: Class, teacher: Teacher, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.colleagues = _colleagues_of(teacher)
        fields: dict[str, Any] = self.fields
        fields["teacher"].queryset = self.colleagues
        fields["teacher"].label_from_instance = _with_username
        fields["students"].queryset = school_class.students.all()

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and not (data["whole_class"] or data["students"]):
            self.add_error("students", _("Choose at least one student."))
        elif not self.errors and data["whole_class"] and data["students"]:
            self.add_error("whole_class", _("Choose the class or some children, not both."))


class AcceptForm(forms.Form):
    """Where the children go. A whole class needs no answer, and so has no fields."""

    school_class = IdChoiceField(
        Class.objects.none(), label=_("Put them in"), empty_label=_("A new class"), required=False
    )
    name = _class_name_field()

    def __init__(self, data: Any, handover: Handover) -> None:
        super().__init__(data)
        self.handover = handover
        field: Any = self.fields["school_class"]
        field.queryset = handover.offered_to.classes.current().exclude(pk=handover.school_class_id)
        if handover.school_class.archived_at:
            field.help_text = _("They are starting a new year, so choose a class that is too.")
        if handover.whole_class:
            self.fields.clear()

    def clean(self) -> None:
        data = self.cleaned_data
        if self.fields and not self.errors and bool(data["school_class"]) == bool(data["name"]):
            self.add_error("name", _("Either choose one of your classes, or name a new one."))

    def save(self) -> Class:
        handover, data = self.handover, self.cleaned_data
        if handover.whole_class:
            handing_over.accept_class(handover)
            return handover.school_class
        old_class = handover.school_class
        # Children are offered from an archived class when its year has ended.
        grade = old_class.next_grade if old_class.archived_at else old_class.grade
        new_class: Class = data["school_class"] or handing_over.class_like(
            old_class, data["name"], [handover.offered_to], grade=grade
        )
        enrollment.move_all(list(handover.students.select_related("school_class")), new_class)
        return new_class


@dataclass(frozen=True)
class _ClassFields:
    """One class's part of the `NewYearForm`."""

    school_class: Class
    to: forms.BoundField
    name: forms.BoundField
    children: dict[Student, forms.BoundField]
    has_whole_menus: bool

    @property
    def has_exceptions(self) -> bool:
        return any(field.value() or field.errors for field in self.children.values())


class NewYearForm(forms.Form):
    """For each class that has children: where it goes, and which of them go elsewhere.

    The page lists the other classes and teachers once, as `shared_options`, and its script copies
    them into a menu that is used. With no script, a button asks for one class's whole menus.
    """

    def __init__(self, data: Any, teacher: Teacher) -> None:
        super().__init__(data)
        classes = teacher.classes.current().prefetch_related("students")
        own = {f"class-{room.pk}": room for room in classes}
        colleagues = {f"teacher-{other.pk}": other for other in _colleagues_of(teacher)}
        self._places: dict[str, Destination] = {**own, **colleagues, _LEAVING: None}
        class_labels = {key: room.name for key, room in own.items()}
        teacher_labels = {key: _with_username(other) for key, other in colleagues.items()}
        self._labels = class_labels | teacher_labels
        self.shared_options = [
            (_("Another of my classes"), class_labels),
            (_("Another teacher"), teacher_labels),
        ]
        self.sections = [self._add_fields(room) for room in classes if room.students.all()]
        self.moves: Moves = {}

    @staticmethod
    def is_too_long(teacher: Teacher) -> bool:
        """Whether it would have more fields than can be sent: one a child, and two a class."""
        children = Student.objects.filter(school_class__in=teacher.classes.current())
        classes = children.values("school_class").distinct()
        return children.count() + 2 * classes.count() > MOST_NEW_YEAR_FIELDS

    def _add_fields(self, school_class: Class) -> _ClassFields:
        key = f"class-{school_class.pk}"
        to = self._add_menu(key, _("Where the class goes"), _("Not now"), key)
        self.fields[f"name-{school_class.pk}"] = _class_name_field()
        children = {
            student: self._add_menu(f"child-{student.pk}", str(student), _("With the class"), key)
            for student in school_class.students.all()
        }
        name = self[f"name-{school_class.pk}"]
        return _ClassFields(school_class, to, name, children, self.data.get("whole_menus") == key)

    def _add_menu(self, name: str, label: Any, blank: Any, class_key: str) -> forms.BoundField:
        choices: list[tuple[str, Any]] = [
            ("", blank),
            (_NEW, _("A new class of mine")),
            (_LEAVING, _("Leaving the school")),
        ]
        attrs = {"data-options": "destinations", "data-without": class_key}
        if self.data.get("whole_menus") == class_key:
            shared, attrs = list(self._labels), {}
        else:
            shared = [self.data.get(name, "")]
        choices += [
            (key, self._labels[key]) for key in shared if key in self._labels and key != class_key
        ]
        self.fields[name] = forms.ChoiceField(
            label=label,
            choices=choices,
            required=False,
            widget=forms.Select(attrs),
            error_messages={
                "invalid_choice": _("That choice has gone since you opened this page.")
            },
        )
        return self[name]

    def clean(self) -> None:
        if self.errors or "whole_menus" in self.data:
            return
        ending = {fields.school_class for fields in self.sections if fields.to.value()}
        for fields in self.sections:
            if fields.school_class in ending:
                self.moves[fields.school_class] = self._clean_class(fields, ending)
            elif fields.has_exceptions or fields.name.value():
                self.add_error(fields.to.name, _("Say where this class goes."))
        if not ending and not self.errors:
            raise forms.ValidationError(_("Choose where at least one class goes."))

    def _clean_class(self, fields: _ClassFields, ending: set[Class]) -> dict[Student, Destination]:
        data = self.cleaned_data
        new_class = NewClass(data[fields.name.name])
        destinations = {}
        for student, field in fields.children.items():
            value = data[field.name] or data[fields.to.name]
            destinations[student] = new_class if value == _NEW else self._places[value]
            if field.name not in self.data:
                joined = _("This child joined while your page was open. Check where they go.")
                self.add_error(field.name, joined)
        if NewClass("") in destinations.values():
            self.add_error(fields.name.name, _("Name the new class."))
        for school_class in ending.intersection(destinations.values()):
            ends = _("%(name)s is ending too, so nobody can move into it.")
            self.add_error(fields.to.name, ends % {"name": school_class})
        return destinations


class RetentionForm(EditForm):
    class Meta:
        model = Retention
        fields = ["months"]
        help_texts = {
            "months": _("From the day they leave. Empty keeps them until a teacher deletes them.")
        }
