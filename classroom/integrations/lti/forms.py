from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm
from classroom.common.ids import IdChoiceField
from classroom.people.models import Class, Teacher

from . import keys
from .addresses import is_address
from .models import Platform

_CANVAS = "https://sso.canvaslms.com"
_SCHOOLOGY = "https://lti-service.svc.schoology.com/lti-service"
_ENDPOINTS = ("issuer", "login_url", "token_url", "keys_url")
_USUAL_ENDPOINTS: dict[str, tuple[str, ...]] = {
    Platform.Kind.CANVAS: (
        "https://canvas.instructure.com",
        f"{_CANVAS}/api/lti/authorize_redirect",
        f"{_CANVAS}/login/oauth2/token",
        f"{_CANVAS}/api/lti/security/jwks",
    ),
    Platform.Kind.MOODLE: (
        "{site}",
        "{site}/mod/lti/auth.php",
        "{site}/mod/lti/token.php",
        "{site}/mod/lti/certs.php",
    ),
    Platform.Kind.SCHOOLOGY: (
        "https://schoology.schoology.com",
        f"{_SCHOOLOGY}/authorize-redirect",
        f"{_SCHOOLOGY}/access-token",
        f"{_SCHOOLOGY}/.well-known/jwks",
    ),
}


class PlatformForm(EditForm):
    class Meta:
        model = Platform
        fields = ["name", "address", "other_address", "client_id", "deployment_ids", *_ENDPOINTS]
        widgets = {"deployment_ids": forms.Textarea({"rows": 2})}
        help_texts = {
            "name": _("What teachers call it."),
            "address": _("Where teachers open it, such as https://lms.school.example."),
            "deployment_ids": _("One on each line. A launch from any other is refused."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.knows_endpoints = self.instance.kind in _USUAL_ENDPOINTS
        for name in _ENDPOINTS:
            self.fields[name].required = not self.knows_endpoints

    def basics(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in _ENDPOINTS]

    def endpoints(self) -> list[forms.BoundField]:
        return [self[name] for name in _ENDPOINTS]

    def clean_deployment_ids(self) -> str:
        return "\n".join(self.cleaned_data["deployment_ids"].replace(",", " ").split())

    def clean(self) -> None:
        super().clean()
        if self.knows_endpoints and is_address(address := self.cleaned_data.get("address", "")):
            for name, usual in zip(_ENDPOINTS, _USUAL_ENDPOINTS[self.instance.kind], strict=True):
                if self.cleaned_data.get(name) == "":
                    self.cleaned_data[name] = usual.format(site=address.rstrip("/"))

    def save(self, commit: bool = True) -> Any:
        keys.current()  # Made now, since the platform may ask for it at once.
        return super().save(commit)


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
