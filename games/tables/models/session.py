from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.game import AnyGame
from games.engine.marks import Scoring
from games.engine.registry import GAMES
from games.live.topics import revision_of

from ..http import url_for
from ..prepared import Lookup

if TYPE_CHECKING:
    from .seat import Seat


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
    # In a skill, all that the game will deal. See `games.engine.skills.Dealt`.
    dealt = models.JSONField(null=True, blank=True)
    # The rule that it began with. `play.open_table` gives a new game the latest.
    scoring = models.PositiveSmallIntegerField(default=Scoring.FIRST.value)
    state = models.JSONField()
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

    @property
    def is_shared(self) -> bool:
        """Whether more than one signed-in player is here, or may yet sit down."""
        open_seats = sum(seat.kind == seat.Kind.OPEN for seat in self.seating if not self.is_over)
        return sum(seat.player_id is not None for seat in self.seating) + open_seats > 1

    @property
    def topic(self) -> str:
        """What onlookers follow."""
        return f"table:{self.pk}"

    @cached_property
    def position(self) -> Any:
        """The engine's state, loaded from its stored form."""
        return self.engine.load(self.state)

    @cached_property
    def seating(self) -> "list[Seat]":
        """The seats by number, with their players."""
        seats = _seats().all(self.pk)
        for seat in seats:
            seat.table = self
        return seats

    def reload(self) -> None:
        """Read the game afresh, dropping anything that was worked out in memory."""
        self.refresh_from_db(fields=["seed", "dealt", "state", "revision", "status", "finished_at"])
        for cached in ("position", "seating"):
            self.__dict__.pop(cached, None)

    def catch_up(self) -> None:
        """Read the game afresh until it and its seats are of one revision."""
        while self.seating[0].table_revision != self.revision:
            self.reload()


@cache
def _seats() -> "Lookup[Seat]":
    from .seat import Seat

    seats = Seat.objects.select_related("player").defer("player__password", "player__last_login")
    seats = seats.annotate(  # type: ignore[no-redef]
        table_revision=models.F("table__revision"),
        topic_revision=revision_of(Seat.TOPIC_PREFIX, "pk"),
    )
    return Lookup(seats.order_by("number"), "table")
