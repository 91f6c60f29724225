import hashlib
from datetime import timedelta
from functools import lru_cache
from typing import Self

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from ..credentials import new_token


class User(AbstractBaseUser):
    """Whoever signs in. Their `teacher` or `student` shares this row's primary key."""

    username = models.CharField(_("username"), max_length=150, unique=True)
    # For a child: the given name, and only as much more as tells the class apart.
    display_name = models.CharField(_("name"), max_length=210)
    is_active = models.BooleanField(_("can sign in"), default=True)

    # The revision of a child's class topic, which the backend reads with the signed-in user.
    class_revision: int | None = None

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.display_name

    def get_short_name(self) -> str:
        return self.display_name

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return super().normalize_username(username).lower()

    def get_session_auth_hash(self) -> str:
        """A sign-in lasts only while this is unchanged."""
        if not self.is_student:
            return super().get_session_auth_hash()
        child = self.student
        secrets = f"{child.pictures}|{child.passphrase}|{child.badge}|{child.sign_outs}"
        return _signed(secrets, settings.SECRET_KEY)

    @property
    def is_teacher(self) -> bool:
        return hasattr(self, "teacher")

    @property
    def is_student(self) -> bool:
        return hasattr(self, "student")

    # The rest is what Django's admin asks of a user. Roles answer it, not permission tables.

    @property
    def is_staff(self) -> bool:
        return self.is_teacher

    @property
    def is_superuser(self) -> bool:
        return self.is_teacher and self.teacher.is_administrator

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_superuser

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_staff


class Teacher(models.Model):
    user = models.OneToOneField(User, primary_key=True, on_delete=models.CASCADE)
    is_administrator = models.BooleanField(_("administrator"), default=False)
    is_leader = models.BooleanField(_("school leader"), default=False)

    def __str__(self) -> str:
        return self.user.display_name


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def issue(self, *, for_first_teacher: bool = False) -> str:
        """A new invitation's token, which cannot be looked up again."""
        self.filter(expires_at__lte=timezone.now()).delete()
        token = new_token()
        self.create(
            digest=_digest(token),
            for_first_teacher=for_first_teacher,
            expires_at=timezone.now() + Invitation.LIFETIME,
        )
        return token

    def open(self) -> Self:
        unexpired = self.filter(expires_at__gt=timezone.now())
        return unexpired.exclude(models.Exists(Teacher.objects.all()), for_first_teacher=True)

    def with_token(self, token: str) -> Self:
        return self.filter(digest=_digest(token))


class Invitation(models.Model):
    """A link that makes one teacher's account."""

    LIFETIME = timedelta(days=7)

    digest = models.CharField(max_length=64, unique=True)
    for_first_teacher = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def use_up(self) -> bool:
        """False if somebody else got there first."""
        # Every start prints a new first link, and only one of them may ever be used.
        alike = {"for_first_teacher": True} if self.for_first_teacher else {"pk": self.pk}
        deleted, _by_model = Invitation.objects.filter(**alike).delete()
        return deleted > 0


@lru_cache(maxsize=4096)
def _signed(secrets: str, key: str) -> str:
    return salted_hmac("people.student", secrets, key, algorithm="sha256").hexdigest()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
