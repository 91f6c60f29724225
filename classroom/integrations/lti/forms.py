from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm
from classroom.common.ids import IdChoiceField
from classroom.people.models import Class, Teacher

from .addresses import is_address
from .models import Platform
from .products import ENDPOINTS, usual_endpoints


class PlatformForm(EditForm):
    class Meta:
        model = Platform
        fields = ["name", "address", "other_address", "client_id", "deployment_ids", *ENDPOINTS]
        widgets = {"deployment_ids": forms.Textarea({"rows": 2})}
        help_texts = {
            "name": _("What teachers call it."),
            "address": _("Where teachers open it, such as https://lms.school.example."),
            "deployment_ids": _("One on each line. A launch from any other is refused."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.knows_endpoints = self.instance.kind != Platform.Kind.OTHER
        for name in ENDPOINTS:
            self.fields[name].required = not self.knows_endpoints

    def basics(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ENDPOINTS]

    def endpoints(self) -> list[forms.BoundField]:
        return [self[name] for name in ENDPOINTS]

    def clean_deployment_ids(self) -> str:
        return "\n".join(self.cleaned_data["deployment_ids"].replace(",", " ").split())

    def clean(self) -> None:
        super().clean()
        if is_address(address := self.cleaned_data.get("address", "")):
            for name, usual in usual_endpoints(self.instance.kind, address).items():
                if self.cleaned_data.get(name) == "":
                    self.cleaned_data[name] = usual


class LinkForm(forms.Form):
    school_class = IdChoiceField(
        Class.objects.none(),
        label=_("Which class is it?"),
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("That class is no longer free to link.")},
    )

    def __init__(self, teacher: Teacher, *args: Any) -> None:
        super().__init__(*args)
        self.classes = Class.objects.current().filter(teachers=teacher, lti_course=None)
        self.fields["school_class"].queryset = self.classes  # type: ignore[attr-defined]
