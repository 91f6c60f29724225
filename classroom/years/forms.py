from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm
from classroom.common.ids import IdChoiceField, IdMultipleChoiceField
from classroom.people.models import Class, Student, Teacher

from . import handing_over
from .models import Handover, Retention
from .moving_up import Destination, NewClass, Plan

_NEW, _LEAVING = "new", "leaving"


def _colleagues_of(teacher: Teacher) -> QuerySet[Teacher]:
    others = Teacher.objects.filter(user__is_active=True).exclude(pk=teacher.pk)
    return others.select_related("user").order_by("user__display_name")


def _named(teacher: Teacher) -> str:
    return f"{teacher} ({teacher.user.username})"


def _name_field(label: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=80, required=False)


class _ColleagueField(IdChoiceField):
    def label_from_instance(self, teacher: Teacher) -> str:
        return _named(teacher)


class OfferForm(forms.Form):
    teacher = _ColleagueField(None, label=_("Hand over to"), empty_label="—")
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
        self.school_class, self.by = school_class, teacher
        self.colleagues = _colleagues_of(teacher)
        cast(_ColleagueField, self.fields["teacher"]).queryset = self.colleagues
        cast(forms.ModelChoiceField, self.fields["students"]).queryset = school_class.students.all()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and not (data["whole_class"] or data["students"]):
            self.add_error("students", gettext("Choose at least one student."))
        elif not self.errors and data["whole_class"] and data["students"]:
            self.add_error("whole_class", gettext("Choose the class or some children, not both."))
        return data

    def save(self) -> None:
        data = self.cleaned_data
        if data["whole_class"]:
            handing_over.offer_class(self.school_class, self.by, data["teacher"])
        else:
            students = list(data["students"])
            handing_over.offer_children(self.school_class, students, self.by, data["teacher"])


class AcceptForm(forms.Form):
    """Where the children go. A whole class needs no answer, and so has no fields."""

    school_class = IdChoiceField(
        Class.objects.none(), label=_("Put them in"), empty_label=_("A new class"), required=False
    )
    name = _name_field(_("Name of the new class"))

    def __init__(self, data: Any, handover: Handover) -> None:
        super().__init__(data)
        self.handover = handover
        classes = handover.offered_to.classes.current().exclude(pk=handover.school_class_id)
        field = cast(forms.ModelChoiceField, self.fields["school_class"])
        field.queryset = classes
        if handover.school_class.archived_at:
            field.help_text = gettext(
                "They are starting a new year, so choose a class that is too."
            )
        if handover.whole_class:
            self.fields.clear()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.fields and not self.errors and bool(data["school_class"]) == bool(data["name"]):
            self.add_error("name", gettext("Either choose one of your classes, or name a new one."))
        return data

    def save(self) -> Class:
        handover, data = self.handover, self.cleaned_data
        if handover.whole_class:
            handing_over.accept_class(handover)
            return handover.school_class
        new_class: Class = data["school_class"] or handing_over.class_like(
            handover.school_class, data["name"], [handover.offered_to]
        )
        handing_over.accept_children(handover, new_class)
        return new_class


@dataclass(frozen=True)
class _Section:
    school_class: Class
    to: forms.BoundField
    name: forms.BoundField
    children: dict[Student, forms.BoundField]

    @property
    def has_exceptions(self) -> bool:
        return any(field.value() or field.errors for field in self.children.values())


class NewYearForm(forms.Form):
    """For each class that has children: where it goes, and which of them go elsewhere."""

    def __init__(self, data: Any, teacher: Teacher) -> None:
        super().__init__(data)
        classes = list(teacher.classes.current().prefetch_related("students"))
        colleagues = list(_colleagues_of(teacher))
        self._places: dict[str, Destination] = {
            _LEAVING: None,
            **{f"class-{each.pk}": each for each in classes},
            **{f"teacher-{each.pk}": each for each in colleagues},
        }
        self.sections = [
            self._section(each, list(_choices(each, classes, colleagues)))
            for each in classes
            if each.students.all()
        ]
        self.plan: Plan = {}

    def _section(self, school_class: Class, choices: list[Any]) -> _Section:
        def add(name: str, field: forms.Field) -> forms.BoundField:
            self.fields[name] = field
            return self[name]

        def where(label: str, blank: str) -> forms.ChoiceField:
            gone = {"invalid_choice": gettext("That choice has gone since you opened this page.")}
            return forms.ChoiceField(
                label=label, choices=[("", blank), *choices], required=False, error_messages=gone
            )

        pk = school_class.pk
        return _Section(
            school_class,
            add(f"class-{pk}", where(gettext("Where the class goes"), gettext("Not now"))),
            add(f"name-{pk}", _name_field(gettext("Name of the new class"))),
            {
                each: add(f"child-{each.pk}", where(str(each), gettext("With the class")))
                for each in school_class.students.all()
            },
        )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        ending = [each for each in self.sections if self.cleaned_data[each.to.name]]
        for section in self.sections:
            if section not in ending and (section.has_exceptions or section.name.value()):
                self.add_error(section.to.name, gettext("Say where this class goes."))
        self.plan = {each.school_class: self._destinations(each) for each in ending}
        for section in ending:
            self._check(section)
        if not self.plan and not self.errors:
            raise forms.ValidationError(gettext("Choose where at least one class goes."))
        return self.cleaned_data

    def _destinations(self, section: _Section) -> dict[Student, Destination]:
        data = self.cleaned_data
        places = self._places | {_NEW: NewClass(data[section.name.name])}
        return {
            student: places[data[field.name] or data[section.to.name]]
            for student, field in section.children.items()
        }

    def _check(self, section: _Section) -> None:
        destinations = set(self.plan[section.school_class].values())
        if NewClass("") in destinations:
            self.add_error(section.name.name, gettext("Name the new class."))
        for school_class in destinations.intersection(self.plan):
            ends = gettext("%(name)s is ending too, so nobody can move into it.")
            self.add_error(section.to.name, ends % {"name": school_class})
        for field in section.children.values():
            if field.name not in self.data:
                joined = gettext("This child joined while your page was open. Check where they go.")
                self.add_error(field.name, joined)


def _choices(school_class: Class, classes: list[Class], colleagues: list[Teacher]) -> Iterator[Any]:
    yield _NEW, gettext("A new class of mine")
    yield _LEAVING, gettext("Leaving the school")
    if others := [(f"class-{each.pk}", each.name) for each in classes if each != school_class]:
        yield gettext("Another of my classes"), others
    if colleagues:
        yield gettext("Another teacher"), [(f"teacher-{t.pk}", _named(t)) for t in colleagues]


class RetentionForm(EditForm):
    class Meta:
        model = Retention
        fields = ["months"]
        help_texts = {
            "months": _("From the day they leave. Empty keeps them until a teacher deletes them.")
        }
