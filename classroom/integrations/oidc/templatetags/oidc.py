from django import template

from classroom.people.models import User

from ... import has_oidc
from ..models import Identity, Provider

register = template.Library()

register.simple_tag(has_oidc, name="oidc_installed")
register.simple_tag(lambda: Provider.objects.offered(), name="offered_providers")


@register.simple_tag
def provider_choices() -> list[Provider]:
    """One of each kind, unsaved where that kind is not set up."""
    saved = {provider.kind: provider for provider in Provider.objects.all()}
    return [saved.get(kind) or Provider(kind=kind) for kind in Provider.Kind.values]


@register.simple_tag
def school_accounts(user: User) -> list[tuple[Provider, Identity | None]]:
    own = {identity.provider_id: identity for identity in user.identities.all()}
    return [(provider, own.get(provider.pk)) for provider in Provider.objects.offered()]
