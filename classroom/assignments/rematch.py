"""Play again."""

from contextlib import suppress

from django.utils.translation import gettext as _

from classroom.people.models import User
from games.tables import play
from games.tables.host import Unavailable
from games.tables.locks import lock_rows
from games.tables.models import GameSession

from . import opening


def play_again(table: GameSession, player: User) -> GameSession:
    """Seat one of a finished table's players at the next one.

    Where several children played, the first tap opens a table that waits for the others.
    """
    if not table.is_over:
        raise Unavailable(_("That game is not open now."))
    purpose = table.class_game.played_for
    plan = purpose.another(table, player, together=table.is_shared)

    def rejoin() -> GameSession:
        lock_rows(GameSession.objects.filter(pk=table.pk))
        rematch = GameSession.objects.filter(rematch_of=table).first()
        if rematch is None:
            return plan.open(rematch_of=table)
        with suppress(Unavailable):
            if not rematch.is_over:
                play.sit(rematch, player, plan.practice_of(player))
                return rematch
        # The others have gone on without this player.
        alone = purpose.another(table, player, together=False)
        return opening.sit_down(player, alone)

    return opening.sit_down(player, plan, rejoin if plan.waits_for_others else None)
