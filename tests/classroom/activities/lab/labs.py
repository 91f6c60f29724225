"""Labs at any stage, and real games played in them."""

from django.urls import reverse

from classroom.activities.lab.models import Lab
from classroom.assignments import opening
from games.engine.moves import Cut, PickSide, PlayCard, Side
from games.engine.thirty_eight.state import Phase
from games.engine.thirty_eight.strategies import STRATEGIES
from tests.cast import client_for
from tests.playing import make_move

A_RUN = {"first": "middle", "second": "middle", "prediction": "over", "games": 100}


def make_lab(school_class, stage=1, **fields):
    return Lab.objects.create(school_class=school_class, stage=stage, showing=stage, **fields)


def post(person, name, *owners, **data):
    url = reverse(name, args=[owner.pk for owner in owners])
    return client_for(person).post(url, data, follow=True)


def play_game(*children, side=None, strategy="middle", seed="a seed", purpose="lab"):
    """A team's game if it has a side, and otherwise rivals'. The computer takes a spare seat."""
    options = {"mode": "cooperative" if side else "competitive", "site_scores": True}
    seats = opening.seats_for([child.user for child in children], 2, "easy")
    table = opening.open_game(
        children[0].school_class, purpose, "thirty-eight", options, seats, seed=seed
    )
    return play_on(table, side or "under", strategy)


def play_on(table, side="under", strategy="middle", until_round=11):
    table.reload()
    while not table.is_over:
        number = min(table.engine.waiting_on(table.position))
        view = table.engine.view(table.position, number)
        if view.round_number == until_round:
            break
        make_move(table, number, table.seating[number].move_count, _move(view, side, strategy))
    return table


def total_of(table):
    return table.seating[0].points


def _move(view, side, strategy):
    if view.phase is Phase.CUT:
        return Cut()
    if view.phase is Phase.PICK_SIDE:
        return PickSide(Side(side))
    value = STRATEGIES[strategy].choose(*(card.value for card in view.hand))
    return PlayCard(next(card.code for card in view.hand if card.value == value))
