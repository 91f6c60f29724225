import pytest

from games.engine.game import Outcome
from games.engine.moves import AskHint, Deal, Finish, GiveAnswer, Pass, TakeCard, Undo
from games.engine.refusals import Reason
from tests.games.engine.rigging import JOKER, beat_the_dealer, start, values


def stand(table, seat, text, take=0):
    ended = table.play(*[TakeCard()] * take, text, Finish(), seat=seat)[-1]
    table.play(GiveAnswer(str(ended.achieved)), seat=seat)


def add_up(table, seat):
    first, second = values(table.view(seat).hand)
    stand(table, seat, f"{first}+{second}={first + second}")


def shown(table):
    return [(each.seat, each.result, each.distance, each.won) for each in table.view(None).reveal]


def test_the_known_round():
    table = beat_the_dealer(6, [5, 2], [4, 8, 9], [1, 4, 7, 10])
    stand(table, 2, "10+4-7-1=6", take=2)
    stand(table, 1, "4+9-8=5", take=1)
    stand(table, 0, "5+2=7")
    assert shown(table) == [(0, 7, 1, False), (1, 5, 1, False), (2, 6, 0, True)]
    assert (table.view().rounds_won, table.view().next_dealer) == ((0, 0, 1), 2)


def test_the_dealer_wins_a_tie_and_keeps_the_deal():
    table = beat_the_dealer(6, [4, 8, 9], [5, 2], dealer=1)
    stand(table, 0, "4+9-8=5", take=1)
    stand(table, 1, "5+2=7")
    assert shown(table) == [(1, 7, 1, True), (0, 5, 1, False)]
    assert table.view().next_dealer == 1


def test_players_who_tie_ahead_of_the_dealer_all_win_and_the_first_deals():
    table = beat_the_dealer(6, [5, 2], [9, 9], [4, 1], dealer=1)
    for seat in range(3):
        add_up(table, seat)
    assert table.view().rounds_won == (1, 0, 1)
    for seat in range(3):
        assert table.view().round_number == 1
        table.play(Deal(), seat=seat)
    assert (table.view().round_number, table.view().dealer, table.view().reveal) == (2, 2, ())


def test_a_hand_grows_to_five_cards_and_every_one_must_be_used():
    table = beat_the_dealer(6, [5, 2, JOKER, 3, 4], [9, 9])
    assert table.refusal(Finish()).reason is Reason.CARDS_LEFT_OVER
    table.play("5+2=7", TakeCard())
    assert table.pieces == [7, 1]
    assert table.refusal(Finish()).reason is Reason.CARDS_LEFT_OVER
    table.play(TakeCard(), TakeCard())
    assert table.refusal(TakeCard()).reason is Reason.NO_MORE_CARDS


def test_what_a_seat_draws_does_not_depend_on_who_was_quicker():
    hands = []
    for order in ([0, 0, 1], [1, 0, 0]):
        table = start("beat-the-dealer")
        for seat in order:
            table.play(TakeCard(), seat=seat)
        hands.append([table.view(seat).hand for seat in (0, 1)])
    assert hands[0] == hands[1]


def test_the_distance_is_asked_and_nothing_gives_it_away():
    table = beat_the_dealer(6, [2, 5], [9, 9])
    table.play(AskHint(), "2-5=-3", Finish())
    view = table.view()
    assert (view.phase, view.question.text) == ("distance", "6 − (−3)")
    assert (view.review, view.workspace.hint, view.reveal) == (None, None, ())
    for move in (Undo(), TakeCard(), AskHint(), Finish(), Pass()):
        assert table.refusal(move).reason is Reason.NOT_NOW

    [miss] = table.play(GiveAnswer("3"))
    assert (miss.expected, miss.attempt, table.view().feedback.expected) == (9, 1, None)
    assert table.play(GiveAnswer("9"))[0].attempt == 2
    review = table.view().review
    assert (review.best.value, review.best_distance, review.was_best) == (7, 1, False)
    assert table.refusal(Deal()).reason is Reason.NOT_YOUR_TURN


def test_others_see_only_that_a_seat_has_finished():
    table = beat_the_dealer(6, [4, 8, 9], [5, 2], [1, 3])
    before = table.view(1), table.view(None)
    for move in (TakeCard(), "4+8=12", Undo(), "4+9-8=5", Finish()):
        table.play(move)
        assert (table.view(1), table.view(None)) == before
    table.play(GiveAnswer("1"))
    assert (table.view(1).waiting_on, table.view(1).reveal) == ({1, 2}, ())


def test_unseen_cards_are_all_but_the_hand_and_the_target():
    unseen = beat_the_dealer(6, [6, JOKER, 9], [6, 6]).view().unseen
    assert (len(unseen), unseen.count(6), unseen.count(1), unseen.count(9)) == (51, 2, 5, 4)


def test_a_two_card_target_is_their_sum():
    view = start("beat-the-dealer", two_card_target=True).view()
    assert len(view.target_cards) == 2
    assert view.target == sum(values(view.target_cards))


def test_the_first_dealer_is_drawn_by_lot():
    dealers = {start("beat-the-dealer", 3, seed=str(seed)).view().dealer for seed in range(20)}
    assert dealers == {0, 1, 2}


@pytest.mark.parametrize(("options", "rounds"), [({}, 8), ({"rounds": 1}, 1), ({"rounds": 20}, 20)])
def test_each_round_has_a_fresh_shuffle_and_the_last_ends_the_game(options, rounds):
    table = start("beat-the-dealer", **options)
    deals = set()
    while not table.result:
        if table.view().phase == "reveal":
            table.play(Deal())
            table.play(Deal(), seat=1)
        deals.add(table.view().hand + table.view().target_cards)
        add_up(table, 0)
        add_up(table, 1)
    assert len(deals) == sum(result.points for result in table.result) == rounds
    assert (table.view().phase, len(table.view().reveal)) == ("over", 2)


def test_equal_counts_share_the_win():
    table = beat_the_dealer(6, [9, 9], [5, 2], [4, 1], rounds=1)
    for seat in range(3):
        add_up(table, seat)
    assert [result.outcome for result in table.result] == [Outcome.LOST, Outcome.WON, Outcome.WON]
