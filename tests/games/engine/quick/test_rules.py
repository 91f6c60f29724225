import pytest

from games.engine.events import Answered
from games.engine.moves import PlayProblem, SkipProblem
from games.engine.quick.state import Hands, Options
from games.engine.refusals import Reason, Refusal
from games.engine.registry import GAMES
from games.engine.skills import SKILLS, STEPS, Practice, Problem

WAR, SALUTE = GAMES["war"], GAMES["salute"]


def hand(*pairs, skill="times-6-9"):
    return tuple(Problem(skill, 1, f"{a} × {b}", str(a * b)) for a, b in pairs)


def start(game=WAR, other=hand((6, 6), (6, 7), (6, 8), (6, 9))):  # noqa: B008
    return game.start_dealt(Hands((hand((7, 8), (2, 3), (7, 7), (9, 9)), other)), Options(), "seed")


def play(game, state, *moves):
    for seat, card, answer in moves:
        move = SkipProblem(card) if answer is None else PlayProblem(card, str(answer))
        state, events = game.apply(state, seat, move)
    return state, events


@pytest.mark.parametrize(
    ("own", "takes_prize", "is_right"),
    [
        ([(0, 0, 56)], True, True),
        ([(0, 1, 6)], False, True),
        ([(0, 0, 54), (0, 0, 56)], False, False),
        ([(0, 0, None)], False, False),
    ],
    ids=["higher", "lower", "corrected", "skipped"],
)
def test_in_war_the_higher_answer_wins_if_it_was_right_at_first(own, takes_prize, is_right):
    state, _events = play(WAR, start(), (1, 0, 36), *own)
    prize = state.prizes[0].stars
    assert WAR.view(state, None).stars == (
        is_right + prize * takes_prize,
        1 + prize * (not takes_prize),
    )


def test_in_salute_a_card_of_the_prizes_suit_wins_it():
    state = start(SALUTE)
    for card in range(3):
        after, _events = play(SALUTE, state, (1, 0, None), (0, card, state.hands[0][card].answer))
        follows = state.suits[0][card] == state.prizes[0].suit
        assert SALUTE.view(after, None).stars == (1 + state.prizes[0].stars * follows, 0)


def test_between_skills_an_answer_goes_by_its_place_in_its_hand():
    small = hand((1, 4), (1, 1), (1, 2), (1, 3), skill="times-2-5-10")
    state, _events = play(WAR, start(other=small), (0, 2, 49), (1, 0, 4))
    assert WAR.view(state, None).stars == (1, 1 + state.prizes[0].stars)


def test_only_a_held_card_is_played_and_a_miss_is_mended_first():
    missed, _events = play(WAR, start(), (0, 0, 54))
    for state, card in ((start(), 3), (missed, 1)):
        with pytest.raises(Refusal) as refusal:
            WAR.apply(state, 0, PlayProblem(card, "6"))
        assert refusal.value.reason is Reason.NO_SUCH_CARD


def test_nobody_waits_for_a_turn():
    state, _events = play(WAR, start(), (0, 0, 56), (0, 1, 6), (0, 2, 49))
    assert WAR.waiting_on(state) == {0, 1}


def test_an_answer_that_lay_face_up_is_given_away():
    same = hand((8, 7), (6, 7), (6, 8), (6, 9))
    _state, (answered, _ended) = play(WAR, start(other=same), (1, 0, 56), (0, 0, 56))
    assert isinstance(answered, Answered)
    assert answered.given_away


def test_salute_hides_a_card():
    dealt = SALUTE.deal([Practice("times-6-9")] * 2, Options(), "seed")
    assert all(problem.has_blank for problem in dealt.seats[0])


@pytest.mark.parametrize("game", [WAR, SALUTE], ids=lambda game: game.key)
@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_is_dealt_and_its_printed_answers_are_right(game, skill):
    for step in STEPS:
        state = game.start(2, Options(skill=skill, step=step), "seed")
        for card, problem in enumerate(state.hands[0]):
            state, (answered, _ended) = game.apply(state, 0, PlayProblem(card, problem.answer))
            assert answered.correct
