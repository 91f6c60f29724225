"""The rules by which evidence becomes what is believed, and what is dealt next."""

from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from classroom.learning import checking, needs
from classroom.learning.choosing import HAND, NEW_FACTS_A_DAY, Focus, next_hand
from classroom.learning.course import ORDER, rank
from classroom.learning.evidence import Began, Ruled, Ruling, Taught, Try
from classroom.learning.memory import FactState
from classroom.learning.portrait import Portrait
from classroom.learning.record import Record
from classroom.learning.standards import STANDARDS, Mark
from games.engine.skills import SKILLS, read_focus

FIRST_DAY = date(2026, 9, 7)


class Child:
    """Right on exactly the problems for which `can` says so."""

    def __init__(self, can=lambda problem: True, *, grade=3, at=None):
        self.can, self.grade, self.record, self.rng = can, grade, Record(), Random(1)
        self.day, self.lessons = FIRST_DAY, []
        if at:
            self.record.take_in(Ruled(FIRST_DAY, Ruling.MOVE, at))

    def answer(self, skill, *, correct, fact="", step=3, seconds=2.0, **more):
        terms = {"skill": skill, "step": step, "fact": fact, "seconds": seconds, "given": "1"}
        self.record.take_in(Try(day=self.day, correct=correct, in_practice=True, **terms | more))

    def next_day(self):
        self.day += timedelta(1)
        self.record.take_in(Began(self.day, self.grade))

    def practice(self, days=1, hands=5, focus=Focus(), slip=""):  # noqa: B008
        """Returns all that was asked."""
        asked = []
        for _day in range(days):
            self.next_day()
            for _hand in range(hands):
                hand = next_hand(self.record, focus, self.rng)
                if hand.lesson:
                    self.lessons.append(hand.lesson)
                    self.record.take_in(Taught(self.day, str(hand.lesson)))
                for problem in hand.practice.problems:
                    fact = str(problem.fact) if SKILLS[problem.skill].facts else ""
                    is_right = self.can(problem)
                    terms = {"fact": fact, "step": problem.step, "question": problem.question}
                    self.answer(
                        problem.skill, correct=is_right, slip=slip * (not is_right), **terms
                    )
                asked += hand.practice.problems
        return asked

    @property
    def working_on(self):
        return needs.skills_to_work_on(self.record)


def before(skill):
    return lambda problem: rank(problem.skill) < rank(skill)


def test_the_map_has_no_circle_and_every_standard_has_a_skill():
    assert all(rank(need) < rank(key) for key in ORDER for need in SKILLS[key].needs)
    assert {code for skill in SKILLS.values() for code in skill.standards} == set(STANDARDS)


@pytest.mark.parametrize(
    ("own", "grade"),
    [("count", 0), ("within-10", 3), ("times-3-4", 3), ("like-fractions", 2), ("percent", 6)],
)
def test_placement_finds_a_childs_skill_in_two_days(own, grade):
    child = Child(before(own), grade=grade)
    child.practice(days=2, hands=7)
    assert own in child.working_on
    assert not any(child.record.skills[key].is_passed for key in ORDER[rank(own) :])


def test_a_placement_by_someone_else_is_doubted():
    child = Child(before("decimals"))
    child.practice(hands=10)
    child.can = before("within-100")
    child.practice(days=5)
    assert not any(child.record.skills[key].is_passed for key in ORDER[rank("within-100") :])


def test_after_two_placements_that_went_badly_the_earlier_grades_are_tried_once_more():
    child = Child(before("within-100"), grade=5)
    child.practice(hands=10)
    child.record.take_in(Ruled(child.day + timedelta(1), Ruling.PLACE_AGAIN, ""))
    child.practice(hands=10)
    child.can = before("decimal-products")
    child.practice(days=2, hands=8)
    earlier = [key for key in ORDER[: rank("decimal-products")] if SKILLS[key].grade < 5]
    assert [key for key in earlier if not child.record.skills[key].is_passed] == []


def test_skills_that_are_only_taken_as_known_get_more_checks_until_they_are_trusted():
    child = Child(before("decimals"), grade=5, at="decimals")
    first_hand = child.practice(hands=1)
    assert len({problem.skill for problem in first_hand}) >= 7
    assert checking.has_doubts(child.record)
    child.practice(days=15)
    assert not checking.has_doubts(child.record)


def test_a_skill_can_be_passed_in_a_day_but_is_secure_only_on_another():
    child = Child(at="decimals")
    child.next_day()
    for _try in range(60):
        child.answer("decimals", correct=True)
    assert Portrait(None, child.record).result("5.NBT.B.7").skills[0][1].is_passed
    assert not child.record.skills["decimals"].is_secure
    child.next_day()
    for _try in range(6):
        child.answer("decimals", correct=True)
    assert child.record.skills["decimals"].is_secure
    assert Portrait(None, child.record).result("5.NBT.B.7").mark is Mark.WORKING, (
        "it has another skill"
    )


def test_being_right_six_times_in_ten_masters_nothing():
    rng = Random(6)
    child = Child(lambda problem: problem.skill != "decimals" or rng.random() < 0.6, at="decimals")
    child.practice(days=10)
    assert not child.record.skills["decimals"].mastered_on


def test_a_child_who_is_stuck_on_fractions_goes_on_with_decimals():
    child = Child(lambda problem: "/" not in problem.text, grade=5, at="like-fractions")
    child.practice(days=8)
    assert child.record.skills["decimals"].is_passed
    assert not child.record.skills["like-fractions"].is_passed


@pytest.mark.parametrize(
    ("hole", "at", "grade"), [("within-100", "division", 3), ("times-6-9", "percent", 6)]
)
def test_a_hole_is_found_and_mended_while_later_skills_are_kept(hole, at, grade):
    child = Child(lambda problem: problem.skill != hole, grade=grade, at=at)
    child.practice(days=4)
    assert child.record.skills[hole].is_reopened
    assert child.record.skills["times-3-4"].is_passed
    child.can = lambda problem: True
    child.practice(days=10)
    assert child.record.skills[hole].is_passed


def test_subtraction_and_division_are_followed_apart():
    child = Child()
    child.answer("times-6-9", fact="7 × 8", correct=True)
    child.answer("division", fact="56 ÷ 8", correct=False)
    assert [child.record.state_of(fact) for fact in ("7 × 8", "56 ÷ 8", "15 − 8")] == [
        FactState.KNOWN,
        FactState.WEAK,
        FactState.UNSEEN,
    ]


def state_after(*seconds, timed=True):
    child = Child()
    child.record.timed = timed
    for taken in seconds:
        child.next_day()
        child.answer("times-6-9", fact="7 × 8", correct=bool(taken), seconds=taken or 5)
    return child.record.state_of("7 × 8")


def test_a_fact_is_fluent_when_it_is_quick_on_several_days():
    assert state_after(2) is FactState.KNOWN
    assert state_after(2, 2) is FactState.FLUENT
    assert state_after(9, 9, 9) is FactState.KNOWN
    assert state_after(9, 9, timed=False) is FactState.FLUENT
    assert state_after(2, 2, 2, None) is FactState.FLUENT, "one slip undoes nothing"
    assert state_after(2, 2, None, None) is FactState.WEAK


def test_no_day_brings_more_than_four_facts_that_are_not_known():
    child, met = Child(before("times-2-5-10"), at="times-2-5-10"), set()
    for _day in range(4):
        missed = (problem for problem in child.practice() if not child.can(problem))
        new = {problem.fact for problem in missed if SKILLS[problem.skill].facts} - met
        met |= new
        assert len(new) <= NEW_FACTS_A_DAY
    assert met


def test_a_skill_is_taught_before_it_is_asked():
    child = Child(at="percent", grade=6)
    child.next_day()
    hand = next_hand(child.record, Focus(), child.rng)
    assert (hand.lesson.skill, len(hand.practice.problems)) == ("percent", HAND)


def test_the_same_slip_twice_brings_its_lesson_and_then_the_teacher():
    child = Child(
        lambda problem: "−" not in problem.text or problem.skill != "within-100", at="within-100"
    )
    child.practice(days=3, slip="smaller_digit_from_larger")
    assert [lesson.slip for lesson in child.lessons if lesson.slip] == ["smaller_digit_from_larger"]
    assert needs.stuck_on(child.record) == ["within-100"]


def test_a_skill_that_the_class_may_not_have_come_to_is_not_being_stuck():
    child = Child(before("tens-times"), at="tens-times")
    child.practice(days=12)
    assert needs.stuck_on(child.record) == []


def test_a_focus_on_zero_and_one_is_asked():
    facts = read_focus("× 0, 1")
    asked = Child(at="division").practice(focus=Focus(facts=facts))
    assert len({problem.fact for problem in asked} & set(facts)) > 8


def test_a_focus_far_beyond_a_child_is_left_out():
    asked = Child(before("within-10"), grade=1, at="within-10").practice(
        focus=Focus("percent", read_focus("7x8"))
    )
    assert max(map(rank, Counter(problem.skill for problem in asked))) <= rank("tens-ones")


def test_hasty_guesses_say_nothing_of_a_skill():
    child = Child(at="decimals")
    child.next_day()
    for _guess in range(30):
        child.answer("within-100", correct=False, seconds=0.5)
    assert child.record.skills["within-100"].is_passed


@pytest.mark.parametrize(
    ("asked", "right", "mark"), [(0, 0, Mark.ASSUMED), (5, 1, Mark.WORKING), (5, 5, Mark.LIKELY)]
)
def test_a_skill_that_is_taken_as_known_is_claimed_only_once_answers_bear_it_out(
    asked, right, mark
):
    record = Record()
    record.take_in(Ruled(date(2026, 9, 1), Ruling.MOVE, "like-fractions"))
    record.skills["within-1000"].asked, record.skills["within-1000"].right = asked, right
    child = Portrait(None, record)
    assert (child.result("3.NBT.A.2").mark, child.result("3.NBT.A.2").is_thin) == (mark, True)
    assert [skill.key for skill in child.can_do] == ["within-1000"] * (mark is Mark.LIKELY)


@pytest.mark.parametrize(("grade", "is_passed"), [(3, True), (2, False)])
def test_two_slips_do_not_fail_a_skill_of_an_earlier_grade(grade, is_passed):
    child = Child(grade=grade)
    child.next_day()
    for mark in "00111111":
        child.answer("within-100", correct=mark == "1")
    assert child.record.skills["within-100"].is_passed == is_passed


@pytest.mark.parametrize(
    ("days", "state"),
    [
        ("qxqxq", "fluent"),
        ("qqqxx", "weak"),
        ("sxqxq", "known"),
        ("ssqq", "fluent"),
        ("qqss", "known"),
    ],
)
def test_a_fact_goes_by_its_last_days(days, state):
    child = Child(at="times-6-9")
    for mark in days:
        child.next_day()
        child.answer(
            "times-6-9", fact="7 × 8", correct=mark != "x", seconds=2 if mark == "q" else 6
        )
    assert child.record.state_of("7 × 8") == state


def test_a_fact_that_is_right_but_slow_comes_in_every_hand_before_those_that_are_quick():
    child = Child(at="times-6-9")
    child.practice(days=8)
    for _day in range(4):
        child.next_day()
        child.answer("times-3-4", fact="4 × 7", correct=True, seconds=3.9)
    child.answer("times-3-4", fact="4 × 7", correct=True, seconds=9)
    assert child.record.state_of("4 × 7") is FactState.FLUENT
    for mastery in child.record.skills.values():
        mastery.presume(child.day)
    hands = [next_hand(child.record, Focus(), child.rng) for _hand in range(3)]
    assert all("4 × 7" in [str(one.fact) for one in hand.practice.problems] for hand in hands)


def test_a_hand_has_at_most_seven_cards_of_a_skill_that_goes_badly():
    child = Child(before("signed-products"), grade=7, at="signed-products")
    asked = child.practice(days=3)
    hands = [asked[first : first + HAND] for first in range(0, len(asked), HAND)]
    assert max(sum(one.skill == "signed-products" for one in hand) for hand in hands) == 7


def test_a_missed_fact_does_not_wait_behind_a_hard_skill():
    child = Child(before("signed-products"), grade=7, at="signed-products")
    child.practice(days=8)
    for _day in range(3):
        child.next_day()
        child.answer("times-6-9", fact="7 × 8", correct=False)
    assert "7 × 8" in [str(one.fact) for one in child.practice(hands=1)]
