from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from classroom.assignments import opening
from classroom.assignments.purposes import Purpose, register
from classroom.people.models import Class, Student, User
from games.tables.host import Access, Rounds
from games.tables.models import Answer, GameSession

from . import playing, running
from .models import PURPOSE, Player, Rally
from .race import Race, sides_of
from .timetable import Phase


@register
class _Rally(Purpose):
    key, label = PURPOSE, _("Class rally")
    interrupts = tile_resumes = True
    home_tile, lesson_card = "rally/_tile.html", "rally/_lesson_card.html"
    board_button, onward = "rally/_buttons.html", "rally/_onward.html"
    student_data = {"last_rally": (Player, "student", ())}

    def go_to(self, student: Student, table: GameSession) -> str:
        if player := playing.player_of(student):
            if player.rally.is_running and player.rally.has_dealt(table):
                return ""
            running.end_if_due(player.rally)
        return reverse(self.leave_to)

    def adapt(self, access: Access, student: Student, table: GameSession) -> Access:
        if access.go_to or not (player := playing.player_of(student)):
            return access
        moment, interlude = player.rally.moment, ""
        if moment.phase is not Phase.PLAY:
            race = Race(player.rally, moment)
            context = {
                "table": table,
                "moment": moment,
                "race": race,
                "side": race.sides[player.side],
                "call": player.calls[moment.round - 1],
            }
            interlude = render_to_string("rally/_interlude.html", context)
        return replace(
            access,
            label=f"{access.label} · {sides_of(player.rally)[player.side].name}",
            rounds=Rounds(moment.milliseconds_left, interlude),
        )

    def note_answers(self, student: Student, answers: Sequence[Answer]) -> None:
        playing.earn(student, answers)

    def offers_another(self, student: Student, table: GameSession) -> bool:
        return False

    def game_to_resume(self, player: User, plan: opening.Plan) -> GameSession | None:
        rally = Rally.objects.filter(pk=plan.school_class.pk).first()
        tables = (seat.table for seat in opening.unfinished_seats(player.pk))
        hands = (table for table in tables if table.class_game.purpose == PURPOSE)
        return next((hand for hand in hands if rally and rally.has_dealt(hand)), None)

    def running_since(self, school_class: Class) -> datetime | None:
        rally = getattr(school_class, "rally", None)
        return rally.began_at if rally and rally.is_running else None

    def note_pause(self, school_class: Class, *, paused: bool) -> None:
        running.note_pause(school_class, paused=paused)

    def dismiss(self, school_class: Class) -> None:
        running.end(school_class)
