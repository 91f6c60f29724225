from datetime import date, timedelta
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from classroom.assignments.presets import STEP_NAMES
from classroom.common.forms import EditForm
from classroom.common.ids import IdMultipleChoiceField
from classroom.learning import storing
from classroom.learning.models import Change
from classroom.people.models import Class, Group, Student, Teacher
from games.engine.skills import SKILLS

from ..models import PracticePlan

Kind = Change.Kind

_WITH_A_SKILL = (Kind.MOVE, Kind.PIN, Kind.CAP)
_SKILL_CHOICES = [
    (key, f"{Class.GRADES[skill.grade]}: {skill.name} ({skill.example})")
    for key, skill in SKILLS.items()
]


class ChangeForm(forms.Form):
    students = IdMultipleChoiceField(
        Student.objects.none(),
        label=_("Children"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("One of those children is no longer in this class.")},
    )
    groups = IdMultipleChoiceField(
        Group.objects.none(),
        label=_("Or everyone in a group"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("One of those groups has been deleted.")},
    )
    kind = forms.ChoiceField(
        label=_("What to change"),
        widget=forms.RadioSelect,
        choices=[
            (Kind.MOVE, _("Move to a skill, and carry on from there")),
            (Kind.PIN, _("Pin to a skill, and play nothing else")),
            (Kind.CAP, _("Cap at a skill, and go no further")),
            (Kind.RELEASE, _("Lift a pin or cap")),
            (Kind.PLACE_AGAIN, _("Place again, in their next few hands")),
        ],
        error_messages={"required": _("Choose what to change.")},
    )
    skill = forms.ChoiceField(
        label=_("Skill"),
        help_text=_("To move, pin or cap."),
        choices=[("", ""), *_SKILL_CHOICES],
        required=False,
    )
    step = forms.TypedChoiceField(
        label=_("Starting step"),
        help_text=_("To move, or to pin to another skill."),
        choices=STEP_NAMES,
        coerce=int,
        required=False,
    )

    def __init__(self, children: QuerySet[Student], groups: QuerySet[Group], data: Any) -> None:
        super().__init__(data)
        self.children = children.select_related("user")
        cast(forms.ModelMultipleChoiceField, self.fields["students"]).queryset = self.children
        cast(forms.ModelMultipleChoiceField, self.fields["groups"]).queryset = groups

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("kind") not in _WITH_A_SKILL:
            data["skill"] = ""
        elif data.get("skill") == "":
            self.add_error("skill", _("Choose the skill to move, pin or cap them at."))
        if "students" in data and "groups" in data:
            grouped = self.children.filter(groups__in=data["groups"])
            data["students"] = list(dict.fromkeys([*data["students"], *grouped]))
            if not data["students"]:
                raise ValidationError(_("Check at least one child, or a group that has some."))


class SupportsForm(EditForm):
    is_untimed = forms.BooleanField(
        label=_("No timing"),
        help_text=_("A fact is fluent when it is reliably right, however slowly."),
        required=False,
    )
    specialists = IdMultipleChoiceField(
        Teacher.objects.none(),
        label=_("Specialists"),
        help_text=_("They see this child’s page, without grades, and can steer and check them."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    field_order = ["read_aloud", "is_untimed"]

    class Meta:
        model = Student
        fields = ["read_aloud", "sees_pictures", "has_calm_pages", "minutes", "specialists"]
        help_texts = {
            "read_aloud": _("It uses the device’s own voice."),
            "sees_pictures": _("Each problem comes with its ten-frames, array or number line."),
            "has_calm_pages": _("Nothing moves, and the opponent keeps quiet."),
            "minutes": _("A shorter or longer day than the class’s. Empty follows the class."),
        }

    def __init__(self, student: Student, data: Any, *, with_specialists: bool) -> None:
        initial = {"is_untimed": not storing.record_of(student).timed}
        super().__init__(data, instance=student, initial=initial)
        colleagues = Teacher.objects.filter(user__is_active=True).exclude(
            classes=student.school_class
        )
        field = cast(forms.ModelMultipleChoiceField, self.fields["specialists"])
        field.queryset = colleagues.select_related("user").order_by("user__display_name")
        if not (with_specialists and colleagues.exists()):
            del self.fields["specialists"]

    def save(self, commit: bool = True) -> Student:
        student: Student = super().save(commit)
        if "is_untimed" in self.changed_data:
            storing.change(
                [student], Kind.UNTIMED if self.cleaned_data["is_untimed"] else Kind.TIMED
            )
        return student


class DayForm(forms.Form):
    day = forms.DateField()
    aside = forms.BooleanField(required=False)


class FocusForm(EditForm):
    focus_skill = forms.ChoiceField(
        label=_("Skill"),
        help_text=_(
            "Part of every hand is on it, with its lesson first. It leaves out children who are "
            "pinned, capped below it, or have yet to begin what it needs."
        ),
        choices=[("", _("None")), *_SKILL_CHOICES],
        required=False,
    )

    class Meta:
        model = PracticePlan
        fields = ["focus_skill", "focus_facts"]
        labels = {"focus_facts": _("Times tables or facts")}
        help_texts = {
            "focus_facts": _("Such as “× 6, 7” or “7x8, 15 − 7”, for children who have met them.")
        }

    def __init__(self, plan: PracticePlan, data: Any) -> None:
        self.week = _week_to_plan(plan)
        if plan.focus_week != self.week:
            plan.focus_skill = plan.focus_facts = ""
        super().__init__(data, instance=plan)

    def save(self, commit: bool = True) -> PracticePlan:
        plan: PracticePlan = super().save(commit=False)
        plan.focus_week = self.week if plan.focus_skill or plan.focus_facts else None
        if commit:
            plan.save(update_fields=[*self.fields, "focus_week"])
        return plan


def _week_to_plan(plan: PracticePlan) -> date:
    """On a weekend without practice, a teacher is thinking of the week to come."""
    today = plan.school_class.today
    coming = (today + timedelta(days=ahead) for ahead in range(7))
    return plan.week_start(next(day for day in coming if day.weekday() in plan.school_days))
