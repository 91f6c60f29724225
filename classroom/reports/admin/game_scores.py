"""Scores by game: a row for each child at each table."""

from typing import Any

from django.contrib import admin
from django.db.models import F, FloatField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast, Coalesce, NullIf
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import Assignment, ClassGame, OwnAssignment
from classroom.figures import rounded
from classroom.people.lookups import unindexed
from classroom.people.models import Class, Student
from classroom.practice.models import PURPOSE as PRACTICE
from games.tables.models import Seat
from games.tables.replay import Line, story

from .. import history
from ..models import GameScore
from . import filters
from .actions import ANSWER_ACTIONS
from .base import containing, search_words
from .scoped import ScopedAdmin, local_time, own_classes


class GameScoreAdmin(ScopedAdmin):
    filter_lookups = {
        "class": "played_in",
        "assignment": "toward",
        "game": "table__game",
        "date": "played_at",
    }

    actions = ANSWER_ACTIONS
    list_display = [
        *("student", "school_class", "assignment", "game"),
        *("game_score", "game_accuracy", "game_best_play", "game_outcome", "date"),
    ]
    list_filter = [
        filters.ClassFilter,
        filters.AssignmentFilter,
        filters.GameFilter,
        filters.DateFilter,
    ]
    list_select_related = ()
    # Only turns the search box on. See `get_search_results`.
    search_fields = ["player__display_name"]
    search_help_text = _("Search by student or assignment")

    def rows_in(self, classes: QuerySet[Class]) -> QuerySet:
        # Daily practice has a list of its own, and its games' scores count toward nothing.
        played = ClassGame.objects.filter(school_class__in=classes)
        games = played.exclude(purpose=PRACTICE).values("pk")
        game = ClassGame.objects.filter(pk=OuterRef("table"))
        own = OwnAssignment.objects.filter(pk=OuterRef("pk"))
        # No index has these, so whatever is filtered on, the search starts from the classes' games.
        seats = GameScore.objects.filter(table__among=games, player__isnull=False).alias(
            child=unindexed("player"),
            played_in=Subquery(game.values("school_class")),
            toward=Coalesce(
                Subquery(own.values("assignment")), Subquery(game.values("assignment"))
            ),
        )
        # A trial has a teacher in its seat, and so is not among these.
        seats = seats.filter(child__in=Student.objects.values("pk"))
        return history.listed(seats).prefetch_related("player__student")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        """Finds the names and titles first. Joined, PostgreSQL reads the whole school's games."""
        assignments = Assignment.objects.filter(school_class__in=own_classes(request))
        for word in search_words(search_term):
            named = containing(word, Student.objects.all(), "given_name", "family_name")
            found = Q(child__in=named)
            if titled := containing(word, assignments, "title"):
                found |= Q(toward__in=titled)
            queryset = queryset.filter(found)
        return queryset, False

    def seats_of(self, chosen: QuerySet) -> QuerySet[Seat]:
        return Seat.objects.filter(pk__in=chosen.values("pk"))

    def detail(self, request: HttpRequest, seat: Any) -> dict[str, Any]:
        school_class = seat.table.class_game.school_class
        timezone.activate(school_class.zone)
        return {
            "title": f"{seat.table.title}: {seat.player.student}",
            "seat": seat,
            "school_class": school_class,
            "outcome": self.game_outcome(seat),
            "story": story(seat.table) if seat.table.is_over else _own_moves(seat),
        }

    @admin.display(description=_("student"), ordering="player__student__given_name")
    def student(self, seat: Any) -> str:
        return str(seat.player.student)

    @admin.display(description=_("class"), ordering="table__class_game__school_class__name")
    def school_class(self, seat: Any) -> str:
        return str(seat.table.class_game.school_class)

    @admin.display(description=_("assignment"), ordering="table__class_game__assignment__title")
    def assignment(self, seat: Any) -> str:
        return str(seat.table.class_game.label_for(seat.player_id))

    @admin.display(description=_("game"), ordering="table__game")
    def game(self, seat: Seat) -> str:
        return history.title_of(seat)

    @admin.display(description=_("score"), ordering=F("score").asc(nulls_last=True))
    def game_score(self, seat: Seat) -> int | None:
        return None if seat.set_aside else rounded(seat.score)

    @admin.display(
        description=_("accuracy"),
        ordering=Cast("answers_right", FloatField()) / NullIf("answers_asked", 0),
    )
    def game_accuracy(self, seat: Seat) -> str:
        return _percent(seat.accuracy)

    @admin.display(
        description=_("best play"),
        ordering=F("mark_total") / NullIf(F("own_turns") - F("unmarked_turns"), 0),
    )
    def game_best_play(self, seat: Seat) -> str:
        return _percent(seat.best_play)

    @admin.display(description=_("outcome"), ordering="outcome")
    def game_outcome(self, seat: Seat) -> str:
        if not seat.table.class_game.played_for.can_count:
            return gettext("Not scored")
        if seat.set_aside:
            return gettext("Set aside")
        return seat.get_outcome_display() or seat.table.get_status_display()

    @admin.display(description=_("date"), ordering="played_at")
    def date(self, seat: Any) -> str:
        return local_time(seat.played_at, seat.table.class_game.school_class)


def _percent(figure: float | None) -> str:
    return "" if figure is None else f"{rounded(figure)}%"


def _own_moves(seat: Seat) -> list[Line]:
    """While a game goes on, the other seats' moves would give away their cards."""
    return [line for line in story(seat.table) if line.seat.pk == seat.pk]
