"""Play real games through `play`, with the engine's computer choosing people's moves."""

from random import Random

from classroom.assignments import opening
from classroom.assignments.models import ClassGame
from games.engine.game import Strength
from games.tables import play
from games.tables.draft import Timing
from games.tables.models import Seat


def person(student):
    return Seat(kind=Seat.Kind.PERSON, player=student.user)


def computer(strength=Strength.EASY):
    return Seat(kind=Seat.Kind.COMPUTER, strength=strength)


def view_of(table, seat_number):
    table.reload()
    return table.engine.view(table.position, seat_number)


def choose_move(table, seat_number, strength=Strength.HARD):
    view = view_of(table, seat_number)
    return table.engine.computer_move(view, strength, Random(table.seating[seat_number].move_count))


def make_move(table, seat_number, count, the_move):
    play.make_moves(table, seat_number, count, [(the_move, Timing())])


def move(table, seat_number, the_move):
    table.reload()
    make_move(table, seat_number, table.seating[seat_number].move_count, the_move)


def play_until(table, done, strength=Strength.HARD):
    table.reload()
    while not table.is_over and not done(table):
        number = min(table.engine.waiting_on(table.position))
        move(table, number, choose_move(table, number, strength))
    return table


def play_out(table, strength=Strength.HARD):
    """With no slips, and at the hard strength with the best play too."""
    return play_until(table, lambda table: False, strength)


def open_game(game, seats, *, seed="a seed", deal=None, **options):
    """A free game in the class of the first seat's player."""
    school_class = seats[0].player.student.school_class
    purpose = ClassGame.Purpose.FREE
    return opening.open_game(school_class, purpose, game, options, seats, seed=seed, deal=deal)
