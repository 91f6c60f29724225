"""Which changes to a table the host hears of at once.

A class makes six moves a second, and redrawing its board for them costs more than the moves do.
So an ordinary move is no news, and a board shows it at its next timed refresh.
"""

from .models import GameSession

# This many misses in a row, or hints in a game, are a sign of trouble.
TROUBLE = 3


def headlines(table: GameSession) -> object:
    """A summary of the table. A change is news if it changes this."""
    seats = [
        (
            (seat.kind, seat.player_id, seat.stand_in, seat.is_present, seat.is_idle),
            [count if count >= TROUBLE else 0 for count in (seat.misses_in_a_row, seat.hints)],
            # A teacher who sets a single deal is watching every move.
            table.deal and seat.move_count,
        )
        for seat in table.seating
    ]
    return table.status, seats
