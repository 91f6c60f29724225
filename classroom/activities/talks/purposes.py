from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.assignments.models import ClassGame
from classroom.assignments.opening import Plan
from classroom.assignments.purposes import Purpose, register
from classroom.people.models import Class, Student, User
from games.tables.host import Unavailable
from games.tables.models import GameSession

from .running import end_talk


@register
class _Talk(Purpose):
    key, label = ClassGame.Purpose.TALK.value, ClassGame.Purpose.TALK.label
    keeps_solutions = True
    interrupts = True
    can_count = False
    lesson_card = "talks/_lesson_card.html"

    def hold(self, student: Student, table: GameSession) -> str:
        talk = table.class_game.talk
        if talk and not talk.takes_answers:
            return _("Look up! Let’s talk about it.")
        return super().hold(student, table)

    def go_to(self, student: Student, table: GameSession) -> str:
        talk = table.class_game.talk
        return reverse(self.leave_to) if talk and talk.ended_at else ""

    def offers_another(self, student: Student, table: GameSession) -> bool:
        return False

    def another(self, table: GameSession, player: User, *, together: bool) -> Plan:
        raise Unavailable(_("That game is not open now."))

    def running_since(self, school_class: Class) -> datetime | None:
        return school_class.talks.running().values_list("started_at", flat=True).first()

    def dismiss(self, school_class: Class) -> None:
        end_talk(school_class)
