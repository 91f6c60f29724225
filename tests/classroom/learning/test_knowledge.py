"""Placing, moving on and bringing facts back, on evidence that is made to order."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from random import Random

import pytest

from classroom.learning.choosing import Ask, Focus, Game, next_game, next_up
from classroom.learning.course import GRADES, ORDER, rank, skills_before
from classroom.learning.evidence import Began, Played, Replied, Ruled, Ruling, Try
from classroom.learning.knowledge import Knowledge
from classroom.learning.memory import FactState
from classroom.learning.progress import Progress, SkillState
from games.engine.skills import Practice, puzzles, read_focus
from games.engine.typed import read_calculation, value_of
from tests.benchmarks.practice_children import Guesser, Passer, follow


class Child:
    def __init__(self, skill="", step=1, grade=3):
        self.knowledge, self.grade = Knowledge(), grade
        self.now, self.rng = datetime(2026, 3, 1, 9, tzinfo=UTC), Random(0)
        self.place, self.progress = self.knowledge.place, Progress(self.knowledge)
        if skill:
            self.rule(Ruling.MOVE, skill, step)
        self.next_day()

    @property
    def at(self):
        return self.place.skill, self.place.step

    def next_day(self):
        self.now += timedelta(days=1)
        self.knowledge.take_in(Began(self.now, self.now.date(), self.grade, 10))

    def rule(self, ruling, skill="", step=1):
        self.knowledge.take_in(Ruled(self.now, self.now.date(), ruling, skill, step))

    def next_up(self, focus=None):
        return next_up(self.knowledge, focus or Focus(), self.rng)

    def reply(self, fact="", *, skill="within-10", correct=True, seconds=3):
        self.now += timedelta(seconds=seconds)
        self.knowledge.take_in(Replied(self.now, skill, fact, correct, seconds))

    def answer_cards(self, knows=lambda ask: True):
        asked = []
        while isinstance(ask := self.next_up(), Ask):
            self.reply(ask.fact, skill=ask.skill, correct=knows(ask))
            asked.append(ask)
        return asked

    def turns(self, count, *, misses=0, hint_stage=0, passes=False, extra=0, seconds=20):
        practice = Practice(*self.at)
        for number, deal in zip(range(count), puzzles(practice, "a seed"), strict=False):
            steps = () if passes else deal.solution.steps
            tries = []
            for place, step in enumerate([*steps, *deal.solution.steps[:1] * extra]):
                numbers = step.left, step.operation, step.right, step.result
                missed = place < misses
                tries += [Try(*numbers, False, 1)] * missed + [Try(*numbers, True, 1 + missed)]
            self.now += timedelta(seconds=seconds)
            cards = len(deal.cards)
            play = deal.target, steps, cards, cards * bool(steps), hint_stage, tuple(tries)
            terms = "quad", number % 4 + 1, True, practice.skill, practice.step
            self.knowledge.take_in(Played(self.now, *terms, *play))


@pytest.mark.parametrize("grade", GRADES)
def test_placement_begins_at_the_grade_and_finds_any_skill(grade):
    for own in range(len(ORDER)):
        child = Child(grade=grade)
        asked = []
        while not child.place.skill:
            asked.append(ask := child.next_up())
            child.reply(skill=ask.skill, correct=rank(ask.skill) < own)
        assert asked[0].skill == ORDER[skills_before(grade)]
        assert abs(rank(child.place.skill) - own) <= 1
        assert len(asked) <= 20
        for ask in asked:
            assert value_of(read_calculation(ask.text).claims[0].expression) == ask.expected


def test_the_steps_go_by_in_a_day_but_a_skill_takes_two():
    child = Child("times-3-4")
    for step in (2, 3, 3):
        child.turns(10)
        assert child.at == ("times-3-4", step)
    child.next_day()
    child.turns(1)
    assert child.at == ("times-6-9", 1)
    assert child.progress.skills["times-3-4"] is SkillState.MASTERED
    assert child.progress.skills["within-10"] is SkillState.PASSED
    assert child.progress.why == (
        "Moved up to Times 6 to 9 (easy step) on Mar 3, "
        "with 100% of the work in 11 turns right at the first try."
    )


@pytest.mark.parametrize(
    "way",
    [{"misses": 1}, {"hint_stage": 3}, {"passes": True, "extra": 1}, {"misses": 1, "extra": 9}],
)
def test_misses_hints_and_passes_lead_back_whatever_is_added_on_the_side(way):
    child = Child("division")
    child.turns(6, **way)
    assert child.at == ("times-6-9", 2)
    assert child.progress.why.startswith("Moved back to Times 6 to 9")


def test_a_pin_holds_both_ways_until_it_is_lifted():
    child = Child("within-20")
    child.rule(Ruling.PIN, "division")
    child.turns(12, passes=True)
    assert child.at == ("division", 1)
    for _day in range(6):
        child.next_day()
        child.turns(10)
    assert child.at == ("division", 3)
    assert child.progress.why.endswith("pinned to this skill.")
    child.rule(Ruling.RELEASE)
    child.turns(1)
    assert child.at == ("larger-products", 1)


def test_a_cap_brings_a_child_down_and_bounds_a_new_placement():
    child = Child("decimals", grade=5)
    child.rule(Ruling.CAP, "division")
    assert child.place.skill == "division"
    child.rule(Ruling.PLACE_AGAIN)
    assert child.progress.why.startswith("Not placed yet")
    child.answer_cards()
    assert child.place.skill == "division"


def test_a_missed_fact_returns_that_day_and_then_after_growing_gaps():
    child, days = Child("within-20"), []
    missed = child.next_up().fact
    child.reply(missed, correct=False)
    for day in range(1, 20):
        days += [day for ask in child.answer_cards() if ask.fact == missed]
        child.next_day()
    assert days[:2] == [1, 1]
    # A warm-up is always filled, so a fact may come before it is due.
    gaps = [later - earlier for earlier, later in pairwise(days[2:])]
    assert days[2] <= 3
    assert gaps == sorted(gaps)
    assert (gaps[0], gaps[-1]) == (1, 4)  # 45 facts go round in four warm-ups of 12
    assert child.knowledge.state_of(missed) is FactState.FLUENT


def test_each_day_opens_with_another_fact():
    child, openers = Child("within-20"), set()
    for _day in range(6):
        openers.add(child.answer_cards()[0].fact)
        child.next_day()
    assert len(openers) >= 5


def test_a_fact_missed_in_a_game_is_asked_before_the_next():
    child = Child("times-6-9")
    child.turns(1, misses=1)
    (missed,) = child.progress.weak_facts
    assert child.next_up().fact == str(missed)
    child.knowledge.games = 1
    assert next_game(child.knowledge, Focus()).practice.facts == (missed,)


def test_speed_counts_unless_the_teacher_leaves_it_out():
    child = Child("within-20")
    for _day in range(3):
        child.reply("7 + 8", seconds=8)
        child.next_day()
    assert child.knowledge.state_of("7 + 8") is FactState.KNOWN
    child.reply("6 + 9", seconds=30)
    assert child.knowledge.state_of("6 + 9") is FactState.WEAK

    child.rule(Ruling.UNTIMED)
    child.reply("8 + 9", seconds=30)
    assert child.knowledge.state_of("7 + 8") is FactState.FLUENT
    assert child.knowledge.state_of("8 + 9") is FactState.KNOWN


def games_of(child, focus):
    found = []
    for child.knowledge.games in range(10):
        found.append(next_game(child.knowledge, focus))
    return found


def test_earlier_skills_and_the_weeks_focus_take_their_turns():
    child = Child("division", 2)
    games = games_of(child, Focus(facts=read_focus("7x8")))
    assert [game.practice for game in games].count(Practice("division", 2)) == 6
    assert [game.practice.focus for game in games].count("7 × 8") == 2
    assert {game.game for game in games if not game.practice.focus} == {"quad", "beat-the-dealer"}


@pytest.mark.parametrize("focus", [Focus("decimals"), Focus(facts=read_focus("× 7, 12x12"))])
def test_a_focus_far_beyond_a_child_is_left_out(focus):
    assert {game.practice.skill for game in games_of(Child("within-10"), focus)} == {"within-10"}


def test_the_last_game_is_cut_to_the_time_that_is_left():
    child = Child("within-10")
    child.turns(9, seconds=60)
    assert child.next_up() == Game("quad", Practice("within-10", 1), turns=2)
    child.turns(1, seconds=60)
    assert child.knowledge.today.done
    assert child.next_up() is None


def test_time_away_and_passing_are_not_work():
    child = Child("within-10")
    child.turns(1, seconds=3600)
    assert child.knowledge.today.worked <= 180
    child.next_day()
    child.turns(40, passes=True, seconds=30)
    assert child.knowledge.today.worked == 0
    assert child.progress.is_stuck_on(child.knowledge.today.day)
    assert child.next_up() is None


def test_days_without_gain_are_a_stall():
    child = Child("within-10")
    for _day in range(7):
        assert not child.progress.is_stalled
        child.turns(10, misses=1)
        child.next_day()
    assert child.progress.is_stalled


@pytest.mark.parametrize("kind", [Guesser, Passer])
def test_guessing_and_passing_never_move_a_child_up(kind):
    result = follow(4, days=3, kind=kind)
    assert not result.moved_up
    assert kind is Passer or not result.days_done
