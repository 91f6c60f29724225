from django.db import models
from django.utils.translation import gettext_lazy as _

from games.tables.models import GameSession

from .accounts import User
from .classes import Class


class Student(models.Model):
    user = models.OneToOneField(User, primary_key=True, on_delete=models.CASCADE)
    school_class = models.ForeignKey(
        Class, verbose_name=_("class"), on_delete=models.CASCADE, related_name="students"
    )
    given_name = models.CharField(_("given name"), max_length=75)
    family_name = models.CharField(_("family name"), max_length=75, blank=True)
    # Blank follows the class.
    language = models.CharField(_("language"), max_length=10, blank=True)

    # Kept only so that grade exports match the school's own records.
    canvas_id = models.CharField(_("Canvas ID"), max_length=100, blank=True)
    sis_id = models.CharField(_("school ID"), max_length=100, blank=True)
    login = models.CharField(_("school login"), max_length=254, blank=True)
    email = models.CharField(_("school email"), max_length=254, blank=True)
    section = models.CharField(_("section"), max_length=254, blank=True)

    signed_in_until = models.DateTimeField(null=True, blank=True)
    # The table that the teacher has sent this child to, until the child's screen gets there.
    called_to = models.ForeignKey(
        GameSession, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    class Meta:
        ordering = ["given_name", "family_name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return f"{self.given_name} {self.family_name}".strip()
