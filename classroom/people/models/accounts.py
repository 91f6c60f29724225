from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractBaseUser):
    """Whoever signs in. Their `teacher` or `student` shares this row's primary key."""

    username = models.CharField(_("username"), max_length=150, unique=True)
    # For a child: the given name, and only as much more as tells the class apart.
    display_name = models.CharField(_("name"), max_length=160)
    is_active = models.BooleanField(_("can sign in"), default=True)

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.display_name

    def get_short_name(self) -> str:
        return self.display_name

    @property
    def is_teacher(self) -> bool:
        return hasattr(self, "teacher")

    @property
    def is_student(self) -> bool:
        return hasattr(self, "student")


class Teacher(models.Model):
    user = models.OneToOneField(User, primary_key=True, on_delete=models.CASCADE)
    is_administrator = models.BooleanField(_("administrator"), default=False)

    def __str__(self) -> str:
        return self.user.display_name
