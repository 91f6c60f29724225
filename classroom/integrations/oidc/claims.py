"""Which of a provider's claims can be believed, and whether they describe one of the school."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from .models import Provider


class Refused(Exception):
    """The message names the cause, for a teacher or the administrator."""


@dataclass(frozen=True)
class Account:
    provider: Provider
    subject: str
    address: str
    name: str = ""


def read_account(provider: Provider, claims: Mapping[str, Any]) -> Account:
    if provider.kind == Provider.Kind.MICROSOFT:
        # Entra's `sub` changes with the app's registration, and its `email` is never verified.
        subject, address = _text(claims, "oid"), _text(claims, "preferred_username")
        is_guest = claims.get("idp", claims.get("iss")) != claims.get("iss")
        if is_guest or _text(claims, "tid").lower() != provider.tenant:
            raise Refused(_("That account is not a member of the school’s tenant."))
    else:
        subject, address = _text(claims, "sub"), _text(claims, "email")
        if address and claims.get("email_verified") not in (True, "true"):
            raise Refused(_("The provider has not verified that account’s address."))
    # A private Google account can have a school address, but has no `hd`.
    if provider.kind == Provider.Kind.GOOGLE and not provider.covers(_text(claims, "hd")):
        raise Refused(_("That account is not in the school’s Google Workspace."))
    if not subject or "@" not in address:
        raise Refused(_("The provider did not give that account’s identifier and address."))
    domain = address.rpartition("@")[2]
    if not provider.covers(domain):
        raise Refused(_("%(domain)s is not one of the school’s domains.") % {"domain": domain})
    return Account(provider, subject, address.lower(), _text(claims, "name"))


def _text(claims: Mapping[str, Any], name: str) -> str:
    value = claims.get(name)
    return value if isinstance(value, str) and len(value) < 255 and "\0" not in value else ""
