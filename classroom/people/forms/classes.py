import zoneinfo
from functools import cache
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm
from classroom.common.ids import IdChoiceField, IdMultipleChoiceField

from ..models import Class, Group, Teacher
from ..names import fold


@cache
def _time_zones() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in zoneinfo.available_timezones() if "/" in zone or zone == "UTC")
    return [("", "—"), *((zone, zone.replace("_", " ")) for zone in zones)]


class ClassForm(EditForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=_time_zones, help_text=_("Due dates are in this zone.")
    )
    language = forms.ChoiceField(
        label=_("Children’s language"),
        choices=settings.LANGUAGES,
        help_text=_("You can also choose for each child. Translations are model-made."),
    )

    class Meta:
        model = Class
        fields = ["name", "time_zone", "language", "secret"]
        labels = {"name": _("Class name")}
        widgets = {"secret": forms.RadioSelect}


class _TeacherField(IdChoiceField):
    def label_from_instance(self, teacher: Teacher) -> str:
        return f"{teacher} ({teacher.user.username})"


class CoTeacherForm(forms.Form):
    teacher = _TeacherField(None, label=_("Add a co-teacher"), empty_label="—")

    def __init__(self, school_class: Class, data: Any = None) -> None:
        super().__init__(data)
        self.colleagues = (
            Teacher.objects.filter(user__is_active=True)
            .exclude(classes=school_class)
            .select_related("user")
            .order_by("user__display_name")
        )
        self.fields["teacher"].queryset = self.colleagues  # type: ignore[attr-defined]


class DeleteClassForm(forms.Form):
    name = forms.CharField(
        label=_("Type the class’s name to confirm"),
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, school_class: Class, data: Any = None) -> None:
        super().__init__(data)
        self.school_class = school_class

    def clean_name(self) -> str:
        if fold(self.cleaned_data["name"]) != fold(self.school_class.name):
            raise ValidationError(_("That is not this class’s name. Nothing was deleted."))
        return self.school_class.name


class GroupForm(EditForm):
    class Meta:
        model = Group
        fields = ["name", "students"]
        field_classes = {"students": IdMultipleChoiceField}
        labels = {"name": _("Group name"), "students": _("Students")}
        help_texts = {"name": _("Only teachers see it.")}
        widgets = {"students": forms.CheckboxSelectMultiple}

    def __init__(self, group: Group, data: Any = None) -> None:
        super().__init__(data, instance=group)
        self.fields["students"].queryset = group.school_class.students.all()  # type: ignore[attr-defined]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = self.instance.school_class.groups.exclude(pk=self.instance.pk)
        if others.filter(name__iexact=name).exists():
            raise ValidationError(_("This class already has a group of that name."))
        return name
