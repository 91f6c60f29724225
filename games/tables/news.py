"""Which changes to a table the host hears of at once.

A class makes six moves a second, and redrawing its board for them costs more than the moves do.
So play that is simply going on is no news, and a board shows it when its clock next asks.
"""

from .models import GameSession

# This many misses in a row, or hints in a game, are a sign of trouble.
TROUBLE = 3


def headlines(table: GameSession) -> object:
    """Differs from what it was before a change if the change is news."""
    seats = [
        (
            (seat.kind, seat.player_id, seat.stand_in, seat.is_present, seat.is_idle),
            [count * (count >= TROUBLE) for count in (seat.misses_in_a_row, seat.hints)],
            # A single deal is set so that someone can see what is made of it.
            table.deal and seat.move_count,
        )
        for seat in table.seating
    ]
    return table.status, seats
