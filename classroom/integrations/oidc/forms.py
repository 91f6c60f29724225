from typing import Any
from uuid import UUID

from django import forms
from django.core.validators import DomainNameValidator
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm

from ..lti.addresses import validate_address
from .models import Provider

_ISSUERS: dict[str, str] = {
    Provider.Kind.GOOGLE: "https://accounts.google.com",
    # The tenant's own endpoint: the common one admits every tenant, each under its own issuer.
    Provider.Kind.MICROSOFT: "https://login.microsoftonline.com/{tenant}/v2.0",
}
_ASKED_ONLY_OF = {
    "name": Provider.Kind.OTHER,
    "issuer": Provider.Kind.OTHER,
    "tenant": Provider.Kind.MICROSOFT,
}


class ProviderForm(EditForm):
    class Meta:
        model = Provider
        fields = [
            *_ASKED_ONLY_OF,
            "client_id",
            "client_secret",
            "domains",
            "childrens_domain",
            "is_on",
        ]
        widgets = {"client_secret": forms.PasswordInput({"autocomplete": "new-password"})}
        help_texts = {
            "issuer": _("The address that comes before /.well-known/openid-configuration."),
            "domains": _(
                "What follows the @ in staff and student addresses, such as "
                "school.example students.school.example. Nobody else gets in."
            ),
            "childrens_domain": _(
                "If there are several, and rosters give children a login but no email: "
                "the one that goes after those logins."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._issuer_before = self.instance.issuer
        for name, kind in _ASKED_ONLY_OF.items():
            self.fields[name].required = True
            if kind != self.instance.kind:
                del self.fields[name]
        if self.instance.pk:
            self.fields["client_secret"].required = False
            self.fields["client_secret"].help_text = _("Leave it empty to keep the saved one.")

    def clean_issuer(self) -> str:
        issuer: str = self.cleaned_data["issuer"]
        validate_address(issuer)
        return issuer.removesuffix("/.well-known/openid-configuration")

    def clean_tenant(self) -> str:
        try:
            return str(UUID(self.cleaned_data["tenant"]))
        except ValueError:
            text = _("Paste the ID from the app’s Overview: 32 digits and letters, with dashes.")
            raise forms.ValidationError(text) from None

    def clean_client_secret(self) -> str:
        return str(self.cleaned_data["client_secret"] or self.instance.client_secret)

    def clean_domains(self) -> str:
        typed = self.cleaned_data["domains"].lower().replace(",", " ").split()
        domains = [domain.removeprefix("@") for domain in typed]
        for domain in domains or [""]:
            DomainNameValidator(message=_("“%(value)s” is not a domain."))(domain)
        return " ".join(dict.fromkeys(domains))

    def clean_childrens_domain(self) -> str:
        domain: str = self.cleaned_data["childrens_domain"].lower().removeprefix("@")
        if domain and domain not in self.cleaned_data.get("domains", domain).split():
            raise forms.ValidationError(_("That is not one of the school’s domains."))
        return domain

    @transaction.atomic
    def save(self, commit: bool = True) -> Provider:
        provider: Provider = self.instance
        if issuer := _ISSUERS.get(provider.kind):
            provider.issuer = issuer.format(tenant=provider.tenant)
            provider.name = provider.get_kind_display()
        # A subject means something only under the issuer that gave it.
        if provider.pk and provider.issuer != self._issuer_before:
            provider.identities.all().delete()
        super().save(commit)
        return provider
