"""Other apps' rows under the names that the admin gives them."""

from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import Assignment
from classroom.people.models import Student
from games.tables.models import Seat


class GameScore(Seat):
    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("game score")
        verbose_name_plural = _("game scores")


class AssignmentScores(Assignment):
    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("assignment")
        verbose_name_plural = _("assignment scores")


class DailyPractice(Student):
    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("daily practice")
        verbose_name_plural = _("daily practice")
