"""Who an account at a provider is here. Only an invitation makes anybody new."""

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.utils.translation import gettext as _

from classroom.people.credentials import new_token
from classroom.people.models import Link, Student, Teacher, User
from classroom.people.signals import sign_in_reset
from games.tables.locks import lock_row

from .claims import Account, Refused
from .models import Identity, Provider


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
    found = set(_listed_as(account.provider, account.address)) - set(
        Student.objects.filter(user__identities__in=taken)
    )
    for identity in identities.filter(subject=account.subject).exclude(address=account.address):
        found.update(
            each
            for each in _listed_as(account.provider, identity.address)
            if each.pk == identity.user_id
        )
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
def _forget(student: Student, **kwargs: object) -> None:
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
