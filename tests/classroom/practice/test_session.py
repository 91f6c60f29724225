"""A child's day through the pages, and off the usual path."""

from datetime import date

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from classroom.learning.models import Change
from classroom.learning.storing import change, record_of
from classroom.people import enrollment
from classroom.people.models import Class, Student
from classroom.practice.models import PracticePlan
from games import live
from games.engine.skills import SKILLS
from games.tables.models import Answer, GameSession
from tests.cast import client_for, make_class
from tests.classroom.practice.making import turn_on
from tests.classroom.practice.practicing import Practicer, clock_at
from tests.reading import words

WRONG = "987"


@pytest.fixture
def clock(school_class):
    with clock_at("2026-03-02T15:00Z") as clock:
        turn_on(school_class, minutes=3)
        yield clock


def placed(student, clock, skill="times-3-4", kind=Change.Kind.MOVE):
    change([student], kind, skill)
    return Practicer(student, clock)


@pytest.fixture
def child(student, clock):
    return placed(student, clock)


def home(child):
    return child.client.get(reverse("assignments:home"))


def test_a_new_class_has_it_on(teacher):
    terms = {"name": "Wrens", "grade": 3, "time_zone": "UTC", "language": "en"}
    terms |= {"secret": "pictures", "names": "Ada Sample"}
    client_for(teacher).post(reverse("rosters:new-class"), terms)
    page = client_for(Student.objects.get()).get(reverse("assignments:home"))
    assertContains(page, 'id="practice"')


def test_one_form_turns_it_on(teacher, school_class, student):
    client, url = client_for(teacher), reverse("practice:plan", args=[school_class.pk])
    assertNotContains(client_for(student).get(reverse("assignments:home")), 'id="practice"')
    refused = client.post(url, {"minutes": 90, "days_a_week": 4})
    assertContains(refused, "less than or equal to 30")
    client.post(url, {"minutes": 10, "days_a_week": 4})
    assertContains(client_for(student).get(reverse("assignments:home")), 'id="practice"')


def test_the_first_tap_is_a_game_and_the_day_ends_by_itself(student, clock):
    child = Practicer(student, clock).press()
    assert (child.table.game, bool(record_of(student).placement)) == ("war", True)

    assertContains(child.finish().page, "Done for today!")
    assert {table.status for table in GameSession.objects.all()} == {"finished"}
    assert 3 * 60 <= student.practice_days.done().get().seconds_worked < 5 * 60
    assert record_of(student).skills["within-20"].is_passed
    assertContains(home(child), "Practice is done for today!")
    assert child.press("?more=1").play().press().at == "practice:today"


def test_a_new_skill_opens_with_its_lesson_once(student, clock):
    child = placed(student, clock, "like-fractions").press()
    assert 'id="lesson"' in child.page.text
    assert 'id="lesson"' in child.press().page.text, "it is still to be had"
    subject = child.table.seating[0].lesson

    assert child.play().press().table.seating[0].lesson != subject
    assert subject in record_of(student).lessons


def test_the_child_picks_the_next_game(child):
    assert "?game=salute" in child.press().play().reply.text
    assert child.press("?game=salute").table.game == "salute"
    assert child.play().press("?game=thirty-eight&more=1").table.game == "war"


def test_it_resumes_on_another_device(child):
    table = child.press().play(2).table
    child.sign_in()
    assertNotContains(home(child), table.get_absolute_url())
    assert child.press().table == table


def test_time_away_is_no_work(child, clock):
    child.press().play(1)
    before = child.day.seconds_worked
    clock.wait(minutes=10)
    child.sign_in()
    child.press().play(1, seconds=7)
    assert child.day.seconds_worked == before + 7


def test_no_more_is_worked_than_has_gone_by(child, clock, monkeypatch):
    monkeypatch.setattr(clock, "wait", lambda seconds: None)
    child.press().play(seconds=25)
    assert child.day.seconds_worked <= 1


@pytest.mark.parametrize(
    "tries",
    [lambda problem: [WRONG] * 3 + [problem.answer], lambda problem: [None]],
    ids=["copying", "skipping"],
)
def test_a_day_is_not_done_without_work(child, tries):
    child.press().finish(tries=tries, seconds=2, thought=1)
    assertContains(child.page, "Time for a break.")
    assert not child.day.is_done


def test_a_slow_child_who_misses_most_gets_their_minutes(child):
    hits = iter([True, False, False, True, False] * 20)

    def tries(problem):
        return [problem.answer] if next(hits) else [WRONG, problem.answer]

    child.press().finish(tries=tries, seconds=12, thought=9)
    assert child.day.is_done
    assert child.day.seconds_worked > 0.9 * child.day.seconds_spent


def test_a_pin_to_division_deals_only_division(student, clock):
    placed(student, clock, "division", Change.Kind.PIN).press().finish()
    assert set(Answer.objects.values_list("skill", "operation")) == {("division", "/")}


def test_a_cap_bounds_placement(student, school_class, clock):
    Class.objects.update(grade=6)
    student.refresh_from_db()
    placed(student, clock, "within-20", Change.Kind.CAP).press().finish()
    assert max(SKILLS[key].grade for key in Answer.objects.values_list("skill", flat=True)) <= 2


def test_a_sitting_belongs_to_the_day_on_which_it_began(child, clock):
    clock.wait(hours=14, minutes=59)  # 11:59 pm in Chicago
    child.sign_in()
    assertContains(child.press().finish().page, "Done for today!")
    assert child.student.practice_days.done().get().date == date(2026, 3, 2)
    assert record_of(child.student).skills["times-3-4"].days == 1


def test_a_game_left_from_yesterday_gives_way_to_todays(child, clock):
    table = child.press().play(1).table
    clock.wait(hours=20)
    child.sign_in()
    assert child.client.get(table.get_absolute_url()).url == reverse("practice:today")
    assert child.press().table != table
    table.reload()
    assert (table.status, child.student.practice_days.count()) == ("ended", 2)


def test_a_pause_or_turning_it_off_stops_it(child):
    child.press()
    Class.objects.update(paused=True)
    assert child.send((0, "1")).reply.status_code == 409
    Class.objects.update(paused=False)
    PracticePlan.objects.update(is_on=False)
    assertContains(child.press().page, "Your teacher turned practice off.")
    assert not Answer.objects.exists()


def test_a_child_goes_on_in_a_class_where_it_is_still_yesterday(child, clock, other_teacher):
    clock.wait(hours=16)
    child.sign_in()
    child.press().play(2)
    honolulu = make_class(other_teacher, time_zone="Pacific/Honolulu")
    turn_on(honolulu, grade=7)
    enrollment.move(child.student, honolulu)
    child.student.refresh_from_db()
    child.sign_in()
    assertContains(child.press().finish().page, "Done for today!")
    assert child.student.practice_days.count() == 1
    assert not Answer.objects.filter(skill__startswith="signed").exists()


@pytest.mark.database
def test_two_children_play_one_game_each_on_their_own_skill(student, classmate, clock):
    pair = placed(student, clock, "within-10"), placed(classmate, clock, "like-fractions")
    Student.objects.update(signed_in_until=clock.now().replace(year=2027))
    for child in pair:
        child.press().play()
    for child in pair:
        child.press("?together=1&more=1")
    table = pair[0].table
    assert table == pair[1].table
    assert "data-if-right" not in pair[1].page.text

    assertContains([child.play() for child in pair][-1].reply, 'class="outcome"')
    asked = Answer.objects.filter(seat__table=table)
    assert not asked.filter(seat__player=student.pk, skill="like-fractions").exists()
    assert set(asked.filter(seat__player=classmate.pk).values_list("skill")) == {
        ("like-fractions",)
    }
    assert [child.day.answers > 15 for child in pair] == [True, True]


def test_my_progress_counts_the_games_of_practice(child):
    child.press().play()
    assert "Games played 1" in words(child.client.get(reverse("reports:progress")).text)


def test_with_a_classmate_means_that_even_in_a_first_hand(student, classmate, clock):
    pair = Practicer(student, clock), Practicer(classmate, clock)
    Student.objects.update(signed_in_until=clock.now().replace(year=2027))
    for child in pair:
        child.press().press("?together=1")
    assert pair[0].table == pair[1].table


def test_a_child_whom_nobody_joins_can_go_on_alone(child):
    waiting = child.press("?together=1").table
    assert child.press().table.status == "playing"
    waiting.reload()
    assert waiting.is_over


def test_a_childs_own_minutes_shorten_their_day(student, clock):
    Student.objects.update(minutes=2)
    assert placed(student, clock).press().day.minutes == 2


def test_the_board_hears_of_a_finished_day_and_not_of_each_hand(child, school_class):
    def heard():
        return live.revision([school_class.activity_topic])

    before = heard()
    child.press().play(seconds=3).press()
    assert heard() == before
    child.finish()
    assert heard() == before + 1
