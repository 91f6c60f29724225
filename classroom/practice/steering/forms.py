from datetime import date, timedelta
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm
from classroom.common.ids import IdMultipleChoiceField
from classroom.learning.models import Change
from classroom.learning.progress import STEP_NAMES
from classroom.people.models import Class, Group, Student
from games.engine.skills import SKILLS

from ..models import PracticePlan

Kind = Change.Kind

_WITH_A_SKILL = (Kind.MOVE, Kind.PIN, Kind.CAP)
_SKILL_CHOICES = [
    (key, f"Grade {skill.grade}: {skill.name} ({skill.example})") for key, skill in SKILLS.items()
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
            (Kind.PLACE_AGAIN, _("Place again, with a few questions")),
            (Kind.UNTIMED, _("Leave speed out of fluency")),
            (Kind.TIMED, _("Count speed again")),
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
        choices=[(step, name.capitalize()) for step, name in STEP_NAMES.items()],
        coerce=int,
        required=False,
    )

    def __init__(self, school_class: Class, data: Any, chosen: list[str]) -> None:
        super().__init__(data, initial={"students": chosen})
        self.children = school_class.students.select_related("user")
        cast(forms.ModelMultipleChoiceField, self.fields["students"]).queryset = self.children
        groups = cast(forms.ModelMultipleChoiceField, self.fields["groups"])
        groups.queryset = school_class.groups.all()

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


class FocusForm(EditForm):
    focus_skill = forms.ChoiceField(
        label=_("Skill"),
        help_text=_(
            "One game in five is on it, except for children who are pinned, capped below it, or "
            "more than two skills short of it."
        ),
        choices=[("", _("None")), *_SKILL_CHOICES],
        required=False,
    )

    class Meta:
        model = PracticePlan
        fields = ["focus_skill", "focus_facts"]
        labels = {"focus_facts": _("Times tables or facts")}
        help_texts = {
            "focus_facts": _("Such as “× 6, 7” or “7x8, 54 ÷ 9”, for children who have met them.")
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
