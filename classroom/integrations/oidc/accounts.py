"""Whether a provider's account is the school's, and whose. Only an invitation adds a user."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.utils.translation import gettext as _

from classroom.people.credentials import new_token
from classroom.people.models import Link, Student, Teacher, User
from classroom.people.signals import sign_in_reset
from games.tables.locks import lock_row

from .. import Refused
from .models import Identity, Provider


@dataclass(frozen=True)
class Account:
    provider: Provider
    subject: str
    address: str
    name: str = ""


def read_account(provider: Provider, claims: Mapping[str, Any]) -> Account:
    """Believes only those claims that this kind of provider verifies."""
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


def teacher_of(account: Account) -> Teacher | None:
    theirs = account.provider.identities.filter(subject=account.subject)
    return Teacher.objects.filter(user__identities__in=theirs).select_related("user").first()


def children_of(account: Account) -> list[Student]:
    """Usually one, but a child can be in two classes.

    The first account to come with a child's address keeps the child, even once it is renamed, and
    a later holder of the address is kept out. Correcting the roster's address undoes both.
    """
    identities = account.provider.identities
    taken = identities.filter(address=account.address).exclude(subject=account.subject)
    found = set(_listed_as(account.provider, account.address))
    found -= set(Student.objects.filter(user__identities__in=taken))
    for renamed in identities.filter(subject=account.subject).exclude(address=account.address):
        at_old_address = _listed_as(account.provider, renamed.address)
        found |= {student for student in at_old_address if student.pk == renamed.user_id}
    return sorted(found, key=lambda student: student.pk)


@transaction.atomic
def connect_child(account: Account, student: Student) -> None:
    lock_row(student)
    if student in _listed_as(account.provider, account.address):
        _connect(account, student.user)


@transaction.atomic
def connect_teacher(account: Account, user: User) -> None:
    lock_row(account.provider)
    # On a shared device, the account that the provider offers may well be a child's.
    if children_of(account) or _listed_as(account.provider, account.address):
        text = _("%(address)s is a student’s address on a roster, so it cannot be a teacher’s.")
        raise Refused(text % {"address": account.address})
    if (teacher := teacher_of(account)) and teacher.pk != user.pk:
        text = _("%(address)s already signs in as another teacher.")
        raise Refused(text % {"address": account.address})
    _connect(account, user)


@transaction.atomic
def accept_invitation(account: Account, invitation: Link | None) -> Teacher:
    if not (invitation and invitation.use_up()):
        raise Refused(_("The invitation has been used or is too old. Ask for a new one."))
    username = User.normalize_username(account.address)[:140]
    if User.objects.filter(username=username).exists():
        username = f"{username}-{new_token()[:6].lower()}"
    user = User(username=username, display_name=(account.name or account.address)[:100])
    user.set_unusable_password()
    user.save()
    connect_teacher(account, user)
    return Teacher.objects.create(user=user, is_administrator=invitation.is_for_first_teacher)


@receiver(sign_in_reset)
def _disconnect_child(student: Student, **kwargs: object) -> None:
    Identity.objects.filter(user=student.pk).delete()


def _listed_as(provider: Provider, address: str) -> list[Student]:
    """The children in current classes whose school email or login is this, whatever its case."""
    current = Student.objects.filter(school_class__archived_at__isnull=True)
    current = current.select_related("user", "school_class")
    found = list(current.filter(Q(email__iexact=address) | Q(login__iexact=address)))
    login, _at, domain = address.rpartition("@")
    # In any other domain, the same login is somebody else's.
    if not found and login and domain == provider.domain_of_logins:
        return list(current.filter(email="", login__iexact=login))
    return found


def _connect(account: Account, user: User) -> None:
    details = {"subject": account.subject, "address": account.address}
    Identity.objects.update_or_create(details, provider=account.provider, user=user)
