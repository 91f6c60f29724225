from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from classroom.assignments.opening import Plan
from classroom.assignments.purposes import Purpose, register
from classroom.learning.models import PURPOSE
from classroom.people.models import Student, User
from games.tables.models import GameSession

from .session import is_left_over, unfinished_games


@register
class _Practice(Purpose):
    key, label = PURPOSE, _("Daily practice")
    home_tile = "practice/_tile.html"
    tile_resumes = True
    onward = "practice/_onward.html"

    def go_to(self, student: Student, table: GameSession) -> str:
        return reverse("practice:today") if is_left_over(table, student) else ""

    def offers_another(self, student: Student, table: GameSession) -> bool:
        return False

    def game_to_resume(self, player: User, plan: Plan) -> GameSession | None:
        return next(iter(unfinished_games(player.student)), None)
