"""Scores by game: a row for each child at each table."""

from typing import Any, cast

from django.contrib import admin
from django.db.models import F, FloatField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast, Coalesce, NullIf
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import ClassGame
from classroom.common.figures import rounded
from classroom.common.lookups import unindexed
from classroom.learning.models import PURPOSE as PRACTICE
from classroom.people.models import Class, Student
from games.tables.models import Seat
from games.tables.replay import Line, story

from .. import history
from ..models import GameScore
from . import filters
from .actions import ANSWER_ACTIONS
from .base import containing, search_words
from .scoped import (
    ScopedAdmin,
    assignments_in,
    is_this_year_only,
    listed_classes,
    local_time,
    own_classes,
    row_asked_for,
)


class GameScoreAdmin(ScopedAdmin):
    filter_lookups = {
        "years": "",
        "class": "listed_in",
        "assignment": "counts_for",
        "game": "table__game",
        "date": "played_at",
    }

    actions = ANSWER_ACTIONS
    list_display = [
        *("student", "school_class", "label", "game"),
        *("game_score", "game_accuracy", "game_best_play", "game_outcome", "date"),
    ]
    list_filter = [
        filters.YearsFilter,
        filters.ClassFilter,
        filters.AssignmentFilter,
        filters.GameFilter,
        filters.DateFilter,
    ]
    # Only turns the search box on. See `get_search_results`.
    search_fields = ["player__display_name"]
    search_help_text = _("Search by student or assignment")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        classes, listed = own_classes(request), listed_classes(request)
        # Daily practice has a list of its own, and its games' scores count toward nothing.
        played = ClassGame.objects.filter(school_class__in=listed)
        # With the games that their children played in an earlier class.
        children = Student.objects.filter(school_class__in=classes).values("pk")
        brought = Seat.objects.filter(is_daily=False)
        if is_this_year_only(request):
            moved = Q(past_stays__ended_year=False)
            year_began = Coalesce("player__student__moved_up_at", "active_at")
            brought = brought.filter(active_at__gte=year_began)
        else:
            moved = Q(past_stays__isnull=False)
        brought = brought.filter(player__in=children.filter(moved, school_class__in=listed))
        if (pk := row_asked_for(request)).isdecimal():  # Or one page would read years of games.
            played, brought = played.filter(table__seats=int(pk)), brought.filter(pk=pk)
        own_games = played.exclude(purpose=PRACTICE).values("pk")
        games = own_games.union(brought.values("table"), all=True)
        game = ClassGame.objects.filter(pk=OuterRef("table"))
        # Filters use these aliases, which no index covers, so that the database starts from the
        # classes' games and not the school's.
        seats = GameScore.objects.filter(table__among=games, player__isnull=False).alias(
            child=unindexed("player"),
            # A game from another teacher's class is listed under the child's present one.
            listed_in=Coalesce(
                Subquery(game.filter(school_class__in=classes).values("school_class")),
                Subquery(children.filter(pk=OuterRef("player")).values("school_class")),
            ),
            counts_for=unindexed("assignment"),
        )
        # A trial has a teacher in its seat, and so is not among these.
        seats = seats.filter(child__in=Student.objects.values("pk"), listed_in__isnull=False)
        return history.listed(seats).prefetch_related("player__student")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        """Finds names and titles first, as a join makes PostgreSQL read the school's games."""
        assignments = assignments_in(listed_classes(request))
        for word in search_words(search_term):
            named = containing(word, Student.objects.all(), "given_name", "family_name")
            found = Q(child__in=named)
            if titled := containing(word, assignments, "title"):
                found |= Q(counts_for__in=titled)
            queryset = queryset.filter(found)
        return queryset, False

    def seats_of(self, request: HttpRequest, chosen: QuerySet) -> QuerySet[Seat]:
        return Seat.objects.filter(pk__in=chosen.values("pk"))

    def detail(self, request: HttpRequest, seat: Any) -> dict[str, Any]:
        school_class = _class_of(seat)
        classes, seating = own_classes(request), seat.table.seating
        if seat.table.class_game.school_class not in classes:
            taught = Student.objects.filter(school_class__in=classes).values_list("pk", flat=True)
            seating = [other for other in seating if other.player_id in (None, *taught)]
        timezone.activate(school_class.zone)
        return {
            "title": f"{seat.table.title}: {seat.player.student}",
            "seat": seat,
            "school_class": school_class,
            "outcome": self.game_outcome(seat),
            "story": story(seat.table, seating) if seat.table.is_over else _own_moves(seat),
        }

    @admin.display(description=_("student"), ordering="player__student__given_name")
    def student(self, seat: Any) -> str:
        return str(seat.player.student)

    @admin.display(description=_("class"), ordering="table__class_game__school_class__name")
    def school_class(self, seat: Any) -> str:
        return str(_class_of(seat))

    @admin.display(description=_("assignment"), ordering="assignment__title")
    def label(self, seat: Any) -> str:
        return history.label_of(seat)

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
        return local_time(seat.played_at, _class_of(seat))


def _class_of(seat: Any) -> Class:
    """The class that the game was played in, unless that has been deleted."""
    return cast(Class, seat.table.class_game.school_class or seat.player.student.school_class)


def _percent(figure: float | None) -> str:
    return "" if figure is None else f"{rounded(figure)}%"


def _own_moves(seat: Seat) -> list[Line]:
    """While a game goes on, the other seats' moves would give away their cards."""
    return [line for line in story(seat.table) if line.seat.pk == seat.pk]
