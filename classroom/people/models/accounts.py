"""Who can sign in, and the count of wrong tries at it."""

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.tables.direction import isolate_name


@isolate_name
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
        return str(self)

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return super().normalize_username(username).lower()

    def get_session_auth_hash(self) -> str:
        """A sign-in lasts only while this is unchanged."""
        if not self.is_student:
            return super().get_session_auth_hash()
        student = self.student
        secrets = f"{student.pictures}|{student.passphrase}|{student.badge}|{student.sign_outs}"
        return salted_hmac("people.student", secrets, algorithm="sha256").hexdigest()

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


@isolate_name
class Teacher(models.Model):
    user = models.OneToOneField(User, primary_key=True, on_delete=models.CASCADE)
    is_administrator = models.BooleanField(_("administrator"), default=False)
    is_leader = models.BooleanField(_("school leader"), default=False)

    def __str__(self) -> str:
        return self.user.display_name


class Tally(models.Model):
    """A count of recent tries at signing in. See `classroom.people.throttle`."""

    # A keyed hash, so the table holds no address or username.
    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return self.key
