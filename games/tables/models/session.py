"""A table, and the seats at it."""

from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import astuple

from games.engine.game import AnyGame, GameWithQuestions, Outcome, Strength
from games.engine.marks import Scoring
from games.engine.moves import Side
from games.engine.registry import GAMES, RIVAL_GAMES
from games.engine.rival import MATCHED
from games.engine.skills import DEFAULT_STEP, Practice, Problem
from games.live.topics import revision_of

from .. import scores
from ..direction import isolate_name
from ..http import url_for
from ..looks import CHARACTERS, Character
from ..prepared import Lookup

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_FIXED_STRENGTHS = {
    Strength.EASY.value: _("Easy"),
    Strength.MEDIUM.value: _("Medium"),
    Strength.HARD.value: _("Hard"),
}
STRENGTHS = {MATCHED: _("Just right"), **_FIXED_STRENGTHS}
_OUTCOMES = {
    Outcome.WON.value: _("Won"),
    Outcome.LOST.value: _("Lost"),
    Outcome.PUSH.value: _("Push"),
}
SIDES = {Side.OVER.value: _("Over"), Side.UNDER.value: _("Under")}

# Any tap or key counts as activity, so a slow child who is working never reaches these.
IDLE_AFTER = timedelta(seconds=90)
GONE_AFTER = timedelta(seconds=15)
# A page that waits for players reports every ten seconds.
_SILENT_AFTER = timedelta(seconds=45)


def game_choices() -> list[tuple[str, str]]:
    return [(key, gettext(game.title)) for key, game in GAMES.items()]


class GameSession(models.Model):
    """One game at one table. Only `games.tables.play` writes to it."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for players")
        PLAYING = "playing", _("In progress")
        FINISHED = "finished", _("Finished")
        ENDED = "ended", _("Ended early")

    UNFINISHED = (Status.WAITING, Status.PLAYING)

    game = models.CharField(max_length=30, choices=game_choices)
    options = models.JSONField()
    seed = models.CharField(max_length=64)
    # Set where the game starts from given cards and a target instead of a shuffle.
    deal = models.JSONField(null=True, blank=True)
    # In a skill, all that the game will deal. See `SkillGame.deal`.
    dealt = models.JSONField(null=True, blank=True)
    # The scoring rule that it began with.
    scoring = models.PositiveSmallIntegerField(default=Scoring.FIRST_TRY.value)
    state = models.JSONField()  # Empty, as is `dealt`, once they are in the table's `pack`.
    revision = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status)
    turns_each = models.PositiveSmallIntegerField()
    rematch_of = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="rematch"
    )
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["finished_at"],
                condition=models.Q(finished_at=None),
                name="unfinished_tables",
            )
        ]
        constraints = [
            models.CheckConstraint(
                name="finish_time_once_over",
                condition=models.Q(status__in=["waiting", "playing"], finished_at__isnull=True)
                | models.Q(status__in=["finished", "ended"], finished_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return url_for("tables:table", self.pk)

    @property
    def engine(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def title(self) -> str:
        return gettext(self.engine.title)

    @property
    def is_over(self) -> bool:
        return self.status not in self.UNFINISHED

    def seat_of(self, player_id: int) -> "Seat | None":
        return next((seat for seat in self.seating if seat.player_id == player_id), None)

    @property
    def is_shared(self) -> bool:
        """Whether more than one signed-in player is here, or may yet sit down."""
        open_seats = sum(seat.kind == seat.Kind.OPEN for seat in self.seating if not self.is_over)
        return sum(seat.player_id is not None for seat in self.seating) + open_seats > 1

    @property
    def is_routine(self) -> bool:
        """A child's daily hands begin and end too often for each to be news to a teacher."""
        return not self.is_shared and any(seat.is_daily for seat in self.seating)

    @property
    def topic(self) -> str:
        """The topic that onlookers' pages follow."""
        return f"table:{self.pk}"

    @cached_property
    def position(self) -> Any:
        """The engine's state, loaded from its stored form."""
        return self.engine.load(self.state or self.pack.contents.state)

    @cached_property
    def seating(self) -> "list[Seat]":
        """The seats by number, with their players."""
        seats = _seats.all(self.pk)
        for seat in seats:
            seat.table = self
        return seats

    def reload(self) -> None:
        """Read the game afresh, dropping anything that was worked out in memory."""
        self.refresh_from_db(fields=["seed", "dealt", "state", "revision", "status", "finished_at"])
        for cached in ("position", "seating"):
            self.__dict__.pop(cached, None)

    def reload_until_consistent(self) -> None:
        """The table and its seats are two queries, and a move may have come between them."""
        while self.seating[0].table_revision != self.revision:
            self.reload()


def strengths_for(game: str) -> "dict[str, StrOrPromise]":
    return dict(STRENGTHS if game in RIVAL_GAMES else _FIXED_STRENGTHS)


class SeatQuerySet(models.QuerySet["Seat"]):
    def unfinished(self) -> Self:
        # A subquery makes the database start from the few unfinished tables, not a year of seats.
        return self.filter(table__in=GameSession.objects.filter(finished_at=None))

    def counted(self) -> Self:
        """The games that go into a player's scores."""
        return self.filter(score__isnull=False, set_aside=False)


@isolate_name
class Seat(models.Model):
    """A place at a table, with the totals of what its player did there themselves."""

    class Kind(models.TextChoices):
        PERSON = "person", _("Person")
        COMPUTER = "computer", _("Computer")
        GUEST = "guest", _("Guest")
        OPEN = "open", _("Open")

    TOPIC_PREFIX = "seat:"

    table = models.ForeignKey(
        GameSession, on_delete=models.CASCADE, related_name="seats", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    # A person's seat without a player is that of someone who has been erased.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="seats",
    )
    # What the player's game counts toward. Children at one table may each have their own.
    assignment = models.ForeignKey(
        "assignments.Assignment",
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="played_seats",
        db_index=False,
    )
    # How well the computer plays here, if it ever does.
    strength = models.CharField(max_length=10, choices=STRENGTHS, default=Strength.MEDIUM.value)
    # Who the computer is here, if it has the seat: a key of `CHARACTERS`.
    character = models.CharField(max_length=20, blank=True)
    stand_in = models.BooleanField(default=False)
    # The latest answer or turn here was a stand-in's, so the coach's feedback is not for the child.
    stand_in_worked_last = models.BooleanField(default=False)
    # What this seat is dealt for: empty in a printed game. Read and set them as `practice`.
    skill = models.CharField(max_length=30, blank=True)
    step = models.PositiveSmallIntegerField(null=True, blank=True)
    focus = models.TextField(blank=True)
    # The lesson that comes before the first move, as the `str` of a `teaching.Subject`.
    lesson = models.CharField(max_length=90, blank=True)
    # In daily practice. Nine seats in ten are, and reports on other games skip them by this.
    is_daily = models.BooleanField(default=False)

    move_count = models.PositiveIntegerField(default=0)
    turn_count = models.PositiveSmallIntegerField(default=0)
    awaited = models.BooleanField(default=False)
    # The last sign of life, or when the table began to wait for this seat.
    active_at = models.DateTimeField(default=timezone.now)
    # Empty while the player is here. See `games.tables.presence`.
    left_at = models.DateTimeField(null=True, blank=True)

    own_turns = models.PositiveSmallIntegerField(default=0)
    answers_asked = models.PositiveIntegerField(default=0)
    answers_right = models.PositiveIntegerField(default=0)
    mark_total = models.FloatField(null=True, blank=True)
    unmarked_turns = models.PositiveSmallIntegerField(default=0)  # left out of best play
    hints = models.PositiveIntegerField(default=0)
    misses_in_a_row = models.PositiveIntegerField(default=0)

    outcome = models.CharField(max_length=10, choices=_OUTCOMES, blank=True)
    points = models.PositiveSmallIntegerField(null=True, blank=True)
    side = models.CharField(max_length=10, choices=SIDES, blank=True)
    # Empty until the game is over, and for good if it does not count for this player.
    score = models.FloatField(null=True, blank=True)
    set_aside = models.BooleanField(default=False)

    # Not stored: a hand that was chosen for this seat, until it is dealt.
    problems: tuple[Problem, ...] = ()
    # Not stored: the revisions that `GameSession.seating` read together with this row.
    table_revision: int | None = None
    topic_revision: int | None = None

    objects = SeatQuerySet.as_manager()

    class Meta:
        # A year of daily practice is several hundred seats a child. These spare reading them all.
        indexes = [
            models.Index(fields=["player", "table"], name="tables_of_a_player"),
            models.Index(
                fields=["assignment", "player"],
                condition=models.Q(assignment__isnull=False),
                name="seats_on_an_assignment",
            ),
            models.Index(fields=["player", "skill"], name="seats_at_a_skill"),
            models.Index(
                fields=["player"], condition=models.Q(is_daily=False), name="seats_not_daily"
            ),
            models.Index(
                fields=["player"], condition=models.Q(set_aside=True), name="seats_set_aside"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_seat_per_number"),
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_per_player"),
            models.CheckConstraint(
                name="only_people_have_players",
                condition=models.Q(kind="person") | models.Q(player__isnull=True),
            ),
            models.CheckConstraint(
                name="score_from_0_to_100", condition=models.Q(score__range=(0, 100))
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.player:
            return self.player.get_short_name()
        if self.cast_as:
            return str(self.cast_as.name)
        if self.kind == self.Kind.COMPUTER and self.number == 0:
            return gettext("Robot")
        if self.kind == self.Kind.COMPUTER:
            return gettext("Robot %(number)s") % {"number": self.number}
        if self.kind == self.Kind.PERSON:
            return gettext("Former player")
        return self.get_kind_display()

    @property
    def cast_as(self) -> Character | None:
        return CHARACTERS.get(self.character) if self.kind == self.Kind.COMPUTER else None

    @property
    def topic(self) -> str:
        return f"{self.TOPIC_PREFIX}{self.pk}"

    @property
    def practice(self) -> Practice | None:
        if not self.skill:
            return None
        return Practice(self.skill, self.step or DEFAULT_STEP, self.focus, self.problems)

    @practice.setter
    def practice(self, practice: Practice | None) -> None:
        fields = astuple(practice) if practice else ("", None, "", ())
        self.skill, self.step, self.focus, self.problems = fields

    @property
    def played_by_computer(self) -> bool:
        return self.kind == self.Kind.COMPUTER or self.stand_in

    @property
    def waits_for_the_child(self) -> bool:
        """A guest who is asked the same as the child answers second, or would give it away."""
        table = self.table
        if self.kind != self.Kind.GUEST or not isinstance(table.engine, GameWithQuestions):
            return False
        children = (seat.number for seat in table.seating if seat.player_id)
        return any(table.engine.is_asked(table.position, number) for number in children)

    @property
    def accuracy(self) -> float | None:
        return scores.accuracy(self.answers_right, self.answers_asked)

    @property
    def best_play(self) -> float | None:
        return scores.best_play(self.mark_total, self.own_turns - self.unmarked_turns)

    @property
    def is_present(self) -> bool:
        return self.left_at is None

    @property
    def has_left(self) -> bool:
        """Whether the player has been away for longer than a reload takes."""
        return self.left_at is not None and self.left_at + GONE_AFTER < timezone.now()

    @property
    def has_stopped_waiting(self) -> bool:
        """Before the game starts, the seat of a player who is gone or silent counts as free."""
        if not self.player_id or self.table.status != GameSession.Status.WAITING:
            return False
        return not self.is_present or self.active_at + _SILENT_AFTER < timezone.now()

    @property
    def patience(self) -> timedelta:
        """How much longer the others must wait before they may hand this seat to a stand-in."""
        limit = self.active_at + IDLE_AFTER
        if self.left_at:
            limit = min(limit, self.left_at + GONE_AFTER)
        return max(limit - timezone.now(), timedelta())

    @property
    def is_idle(self) -> bool:
        return self.awaited and not self.patience


@Lookup
def _seats(table_id: int) -> models.QuerySet[Seat]:
    seats = Seat.objects.select_related("player", "assignment").defer(
        "player__password", "player__last_login"
    )
    seats = seats.annotate(  # type: ignore[no-redef]
        table_revision=models.F("table__revision"),
        topic_revision=revision_of(Seat.TOPIC_PREFIX, "pk"),
    )
    return seats.filter(table=table_id).order_by("number")
