"""Play again."""

from django.utils.translation import gettext as _

from classroom.people.models import User
from games.tables.host import Unavailable
from games.tables.locks import lock_rows
from games.tables.models import GameSession

from . import opening, waiting


def play_again(table: GameSession, player: User) -> GameSession:
    """Seat one of a finished table's players at the next one.

    Where several children played, the first tap opens a table that waits for the others. The
    computer takes no child's seat unless it is asked to.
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
        # Once that table has started or been left, the child waits with whoever else is waiting.
        seat = plan.seat_of(player)
        partners = [other.player_id for other in table.seating if other.player_id]
        own = [rematch] if waiting.present_at(rematch) else []
        return (
            waiting.sit_at_fullest(own, seat)
            or waiting.sit_at_fullest(waiting.waiting_for(plan), seat, partners)
            or plan.open()
        )

    return opening.sit_down(player, plan, rejoin if plan.waits_for_others else None)
