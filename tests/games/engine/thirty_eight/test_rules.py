import pytest
from msgspec.structs import replace

from games.engine.moves import Cut, GiveAnswer, PickSide, PlayCard, Side
from games.engine.refusals import Reason
from games.engine.thirty_eight.state import Mode
from tests.games.engine.rigging import codes, start, values


def cut(table):
    table.play(Cut())
    table.play(Cut(), seat=1)


def playing(*top, **options):
    """A cooperative game at its first round, with these cards on top of the deck."""
    table = start("thirty-eight", mode=Mode.COOPERATIVE, **options)
    stacked = codes(top)
    rest = tuple(code for code in table.state.deck if code not in stacked)
    table.state = replace(table.state, deck=stacked + rest)
    for seat in (0, 1):
        table.play(PickSide(Side.UNDER), seat=seat)
    return table


def play_first_cards(table):
    for seat in (0, 1):
        table.play(PlayCard(table.view(seat).hand[0].code), seat=seat)


def known(table, seat):
    view = table.view(seat)
    return view.reveal.difference, view.reveal.total, view.total


def test_the_higher_cut_picks_and_equal_cuts_go_again():
    ties = 0
    for seed in range(40):
        table = start("thirty-eight", seed=str(seed))
        cut(table)
        while tied := values(table.view().tied_cut):
            ties += 1
            assert tied[0] == tied[1]
            cut(table)
        first, second = (player.cut.value for player in table.view(None).players)
        picker = 0 if first > second else 1
        assert first != second
        assert table.refusal(PickSide(Side.OVER), seat=1 - picker).reason is Reason.NOT_YOUR_TURN
        assert len(table.state.deck) == 40
        table.play(PickSide(Side.OVER), seat=picker)
        assert (table.view(picker).side, table.view(1 - picker).side) == (Side.OVER, Side.UNDER)
    assert ties


@pytest.mark.parametrize(("seat", "side"), [(0, Side.UNDER), (1, Side.OVER)])
def test_either_partner_may_change_until_they_match(seat, side):
    table = start("thirty-eight", mode=Mode.COOPERATIVE)
    assert table.refusal(Cut()).reason is Reason.NOT_NOW
    table.play(PickSide(Side.OVER))
    table.play(PickSide(Side.UNDER), seat=1)
    assert (table.view().phase, table.waiting_on) == ("pick_side", {0})
    table.play(PickSide(side), seat=seat)
    assert (table.view().phase, table.view(0).side, table.view(1).side) == ("play", side, side)
    assert table.refusal(PickSide(Side.OVER)).reason is Reason.NOT_NOW


def test_cards_turn_up_only_once_both_are_committed():
    table = playing(9, 2, 4, 6)
    assert table.refusal(PlayCard("4C")).reason is Reason.NO_SUCH_CARD
    [ended] = table.play(PlayCard("2C"))
    assert (ended.number, ended.cards, ended.played, ended.mark) == (1, (9, 2), (2,), None)
    assert table.refusal(PlayCard("9C")).reason is Reason.NOT_YOUR_TURN
    assert table.view(0).committed.value == 2
    assert (table.view(1).players[0].has_committed, table.view(1).reveal) == (True, None)
    table.play(PlayCard("6C"), seat=1)
    assert values(table.view(None).reveal.cards) == [2, 6]
    assert table.view().hand == ()


def test_no_view_shows_a_result_before_its_child_has_entered_it():
    table = playing(4, 2, 9, 6, 10, 1, 3, 5)
    play_first_cards(table)
    assert table.view().question.text == "9 − 4"
    assert [known(table, seat) for seat in (0, 1, None)] == [(None, None, 0)] * 3

    table.play(GiveAnswer("5"))
    assert (known(table, 0), table.view().question.text) == ((5, None, 0), "0 + 5")
    table.play(GiveAnswer("5"))
    assert known(table, 0) == (5, 5, 5)
    assert known(table, 1) == known(table, None) == (None, None, 0)

    table.play(GiveAnswer("5"), seat=1)
    assert known(table, None) == (5, None, 0)
    table.play(GiveAnswer("5"), seat=1)
    assert (table.view().round_number, values(table.view().hand)) == (2, [10, 1])

    play_first_cards(table)
    table.play(GiveAnswer("7"))
    assert (known(table, 0), table.view().question.text) == ((7, None, 5), "5 + 7")


def test_a_wrong_answer_is_recorded_and_the_third_shows_the_right_one():
    table = playing(4, 2, 9, 6)
    play_first_cards(table)
    assert table.refusal(GiveAnswer("lots")).reason is Reason.NOT_A_NUMBER
    for attempt, expected in [(1, None), (2, None), (3, 5)]:
        [miss] = table.play(GiveAnswer("13"))
        assert (miss.attempt, miss.turn, miss.slip) == (attempt, 1, "added_instead")
        assert (table.view().feedback.expected, table.view().reveal.difference) == (expected, None)
    assert [answer.attempt for answer in table.play(GiveAnswer("5"), GiveAnswer("5"))] == [4, 1]


def test_the_site_can_keep_score():
    table = playing(4, 2, 9, 6, site_scores=True)
    play_first_cards(table)
    assert (table.view().phase, table.view().question, known(table, 0)) == ("play", None, (5, 5, 5))
    for _ in range(9):
        play_first_cards(table)
    assert table.result[0].points == sum(each.difference for each in table.view().rounds)
    assert (table.state.deck, table.view().round_number) == ((), 10)


@pytest.mark.parametrize(
    ("mode", "sides", "total", "outcomes"),
    [
        ("competitive", "over under", 39, "won lost"),
        ("competitive", "over under", 38, "push push"),
        ("competitive", "over under", 37, "lost won"),
        ("cooperative", "under under", 37, "won won"),
        ("cooperative", "under under", 38, "lost lost"),
        ("cooperative", "over over", 38, "lost lost"),
        ("cooperative", "over over", 37, "lost lost"),
        ("cooperative", "over over", 39, "won won"),
    ],
)
def test_the_total_decides(mode, sides, total, outcomes):
    table = playing(1, 2, total - 35, 3, site_scores=True)
    table.state = replace(
        table.state,
        options=replace(table.state.options, mode=Mode(mode)),
        reveals=(("AH", "5H"),) * 9,
        players=tuple(
            replace(player, side=Side(side))
            for player, side in zip(table.state.players, sides.split(), strict=True)
        ),
    )
    play_first_cards(table)
    assert [(each.outcome, each.points) for each in table.result] == [
        (outcome, total) for outcome in outcomes.split()
    ]
