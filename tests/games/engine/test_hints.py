from fractions import Fraction

import pytest

from games.engine.arithmetic import Arithmetic
from games.engine.events import Hinted
from games.engine.moves import AskHint, Deal, Finish, Pass, TakeCard, Undo, load_move
from games.engine.refusals import Reason
from games.engine.skills import BUILDING_SKILLS
from games.engine.solver.solution import steps_as_expression
from tests.games.engine.rigging import beat_the_dealer, quad, start


def test_hints_come_in_three_stages():
    table = quad([3, 6, 2, 7, 8])
    for stage, steps in [(1, 0), (2, 1), (3, 3)]:
        assert table.view().workspace.can_hint
        assert table.play(AskHint()) == [Hinted(stage)]
        hint = table.view().workspace.hint
        assert (hint.stage, hint.card_count, len(hint.steps)) == (stage, 4, steps)
    assert hint.steps[-1].result == 8
    assert not table.view().workspace.can_hint
    assert table.refusal(AskHint()).reason is Reason.NO_MORE_HINTS


@pytest.mark.parametrize(
    ("hints", "text", "mark"),
    [
        (1, "6+7-3-2", 1),
        (2, "6+7-3-2", Fraction(1, 2)),
        (2, "6+2", Fraction(1, 2)),
        (3, "6+7-3-2", 0),
    ],
)
def test_a_hint_caps_the_mark(hints, text, mark):
    ended = quad([3, 6, 2, 7, 8]).play(*[AskHint()] * hints, text)[-1]
    assert (ended.hint_stage, ended.mark) == (hints, mark)


@pytest.mark.parametrize("turn", [[1, 2, 3, 10, 3], [1, 13, 10, 6, 1]], ids=["step", "card"])
def test_a_first_step_that_is_the_whole_solution_completes_it(turn):
    assert quad(turn).play(AskHint(), AskHint()) == [Hinted(1), Hinted(3)]


def test_with_no_solution_the_one_hint_says_so_and_costs_nothing():
    table = quad([2, 4, 6, 8, 7])
    table.play(AskHint())
    assert table.view().workspace.hint.card_count == 0
    assert table.refusal(AskHint()).reason is Reason.NO_MORE_HINTS
    assert table.play(Pass())[0].mark == 1


def test_hints_can_be_turned_off():
    table = quad([3, 6, 2, 7, 8], hints=False)
    assert not table.view().workspace.can_hint
    assert table.refusal(AskHint()).reason is Reason.HINTS_OFF


def test_another_card_starts_the_hints_again_and_the_steps_shown_still_cap_the_mark():
    table = beat_the_dealer(5, [4, 8, 9], [1, 2])
    assert table.play(AskHint(), AskHint()) == [Hinted(1), Hinted(3)]
    assert table.view().workspace.hint.distance == 1
    table.play(TakeCard())
    assert table.view().workspace.hint is None
    assert table.play(AskHint()) == [Hinted(1)]
    assert table.view().workspace.hint.distance == 0
    ended = table.play("4+9-8=5", Finish())[-1]
    assert (ended.hint_stage, ended.mark) == (2, Fraction(1, 2))


def test_the_new_hands_whole_solution_makes_the_mark_nothing():
    table = beat_the_dealer(5, [4, 8, 9], [1, 2])
    assert table.play(TakeCard(), *[AskHint()] * 3, "4+9-8=5", Finish())[-1].mark == 0


def pointed_at(table):
    return sorted(piece.value for piece in table.view().workspace.pointed_at)


def test_the_first_hint_points_at_two_cards_and_names_no_step():
    table = quad([3, 6, 2, 7, 8])
    table.play(AskHint())
    assert (pointed_at(table), table.view().workspace.hint.steps) == ([3, 6], ())
    table.play("6+7=13")
    assert (pointed_at(table), table.view().workspace.strays_from_hint) == ([], False)


def test_a_hint_carries_on_from_a_way_of_the_childs_own():
    table = quad([3, 6, 2, 7, 8])
    table.play("6+7=13", AskHint(), AskHint())
    workspace = table.view().workspace
    assert [step.result for step in workspace.hint.steps] == [13, 10]
    assert (pointed_at(table), workspace.strays_from_hint) == ([3, 13], False)


def test_a_hint_at_a_dead_end_asks_for_only_the_wrong_turn_back():
    table = quad([3, 6, 2, 7, 8])
    table.play("6+7=13", "13+2=15", AskHint())
    assert (pointed_at(table), table.view().workspace.strays_from_hint) == ([], True)
    table.play(Undo())
    assert (pointed_at(table), table.view().workspace.strays_from_hint) == ([3, 13], False)


def test_a_hint_says_when_to_take_a_card():
    far, exact = beat_the_dealer(13, [1, 2, 9], [1, 2]), beat_the_dealer(3, [1, 2, 9], [1, 2])
    for table in (far, exact):
        table.play(AskHint())
    assert [table.view().workspace.hint.take_card for table in (far, exact)] == [True, False]


def turns_of_passing(table):
    """Deals each turn, and passes once the caller has looked at it."""
    while waiting := table.waiting_on:
        (seat,) = waiting
        table.play(Deal(), seat=seat)
        dealt = table.state
        yield seat
        table.state = dealt
        table.play(Pass(), seat=seat)


def last_hint(table, seat, ask):
    dealt = table.state
    while table.view(seat).workspace.can_hint:
        table.play(ask, seat=seat)
    hint, table.state = table.view(seat).workspace.hint, dealt
    return hint


@pytest.mark.parametrize(
    "options",
    [{"arithmetic": each} for each in Arithmetic] + [{"skill": key} for key in BUILDING_SKILLS],
    ids=lambda options: next(iter(options.values())),
)
def test_hints_lead_to_a_short_play_that_earns_full_credit(options):
    table = start("quad", joker_value=1, **options)
    for seat in turns_of_passing(table):
        hint, view = last_hint(table, seat, AskHint()), table.view(seat)
        if hint.steps:
            cards = [card.value for card in view.table]
            text = steps_as_expression(cards, hint.steps, view.notation)
            assert table.play(text, seat=seat)[-1].mark == 1
        assert len(hint.steps) <= 4


def test_a_stored_hint_of_version_1_is_the_long_one_that_it_was():
    table = start("quad", joker_value=1)
    old = load_move({"kind": "hint"}, 1)
    hints = [last_hint(table, seat, old) for seat in turns_of_passing(table)]
    assert max(len(hint.steps) for hint in hints) > 12
    assert not any(hint.look_at for hint in hints)
