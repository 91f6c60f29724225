from datetime import date, timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.assignments.opening import plan_alone
from classroom.hosting.sample.practice import practice_on
from classroom.hosting.sample.pupil import Pupil
from classroom.learning.course import rank
from classroom.learning.needs import skills_to_work_on
from classroom.practice.rewards.collection import THINGS, collection_of, use
from classroom.practice.rewards.models import Kind, Prize
from classroom.reports.student_data import everything_on
from games.tables.looks import CARD_BACKS, FELTS, OPPONENTS
from tests.catalog import ROOT
from tests.classroom.assignments.making import make_assignment
from tests.classroom.practice.making import turn_on
from tests.classroom.practice.rewards.making import Tapper, record_days
from tests.reading import mentions

pytestmark = pytest.mark.django_db


@pytest.fixture
def choose(client, student):
    client.force_login(student.user)

    def choose(kind, key):
        response = client.post(reverse("rewards:choose", args=[kind]), {"key": key})
        student.refresh_from_db()
        return response

    return choose


def test_the_first_day_earns_one_present_of_the_childs_choice(student, choose):
    choose("felt", "ocean")
    assert student.felt == ""

    record_days(student, 1)
    choose("opponent", "fox")
    choose("opponent", "fox")
    choose("felt", "ocean")

    assert (student.opponent, student.felt) == ("fox", "")
    assert collection_of(student).slots == [False, False]
    assert [(row["kind"], row["key"]) for row in everything_on(student)["prizes"]] == [
        ("opponent", "fox")
    ]


def test_presents_wait_and_changing_back_is_free(student, choose):
    record_days(student, 4)
    for key in ("bee", "gem", "", "bee"):
        choose("card_back", key)
        assert student.card_back == key
    assert collection_of(student).slots == [True, False, False]


def test_a_prize_outlasts_the_work_that_earned_it(student, choose):
    record_days(student, 1)
    choose("felt", "night")
    choose("felt", "")
    student.practice_days.all().delete()
    choose("felt", "night")
    assert student.felt == "night"


@pytest.mark.parametrize(("kind", "key"), [("felt", "fox"), ("badge", ""), ("opponent", "yeti")])
def test_what_is_not_on_a_shelf_is_not_found(student, choose, kind, key):
    record_days(student, 1)
    assert choose(kind, key).status_code == 404
    assert not Prize.objects.exists()


def test_everything_can_be_collected_in_a_school_year(client, student, choose):
    record_days(student, 36 * 4 + 3)
    for kind, things in THINGS.items():
        assert all(use(student, kind, key) for key in things)
    assert "You have them all!" in client.get(reverse("rewards:things")).text


def test_every_thing_is_drawn():
    art, tokens = (
        (ROOT / "static/site" / name).read_text() for name in ("art/looks.svg", "css/tokens.css")
    )
    assert all(f'id="{key}"' in art for key in OPPONENTS)
    assert all(f'id="back-{key}"' in art for key in CARD_BACKS)
    assert all(f'[data-felt="{key}"]' in tokens for key in FELTS)


def test_random_tapping_earns_nothing(school_class, student):
    turn_on(school_class, grade=1, minutes=3)
    practice_on(
        student, Tapper("count", Random(1)), [date(2026, 9, 7) + timedelta(n) for n in range(2)]
    )
    assert all(day.seconds_spent >= 180 for day in student.practice_days.all())
    assert collection_of(student).stars == 0


def test_real_practice_earns_a_star_and_fills_in_the_map(client, school_class, student):
    turn_on(school_class, grade=2, minutes=5)
    record = practice_on(student, Pupil("within-10", Random(1)), [date(2026, 9, 7)])
    client.force_login(student.user)

    page = client.get(reverse("rewards:map"))

    assert page.context["collection"].stars == 1
    stops = page.context["stops"]
    here = [stop.skill.key for stop in stops if stop.is_here]
    assert here == sorted(skills_to_work_on(record), key=rank)
    assert [all(stop.steps) for stop in stops] == [one.is_passed for one in record.skills.values()]
    assert '<td class="known">' in page.text


def test_a_child_who_has_not_begun_sees_an_empty_map_of_sums(client, student):
    client.force_login(student.user)
    page = client.get(reverse("rewards:map"))
    assert {stop.state for stop in page.context["stops"]} == {"ahead"}
    assert [table.sign for table in page.context["fact_tables"]] == ["+"]


def test_things_show_at_their_owners_table_and_cost_a_move_no_query(
    client, school_class, student, teacher
):
    assignment = make_assignment(school_class, game="quad", options={"skill": "within-20"})

    def deal(child):
        table = plan_alone(assignment, child.user).open()
        client.force_login(child.user)
        move = {"seat": 0, "count": 0, "kind": "hint"}
        with CaptureQueriesContext(connection) as queries:
            page = client.post(
                reverse("tables:move", args=[table.pk]), move, headers={"HX-Request": "true"}
            )
        assert page.status_code == 200
        return table, page.text, " ".join(query["sql"] for query in queries)

    record_days(student, 4)
    assert use(student, Kind.OPPONENT, "fox")
    assert use(student, Kind.CARD_BACK, "bee")
    table, page, sql = deal(student)

    assert "<strong>Rusty</strong>" in page
    assert "#fox" in page
    assert "#back-bee" in page
    assert "rewards_" not in sql
    assert "practice_" not in sql
    assert sql.count('"people_student"."card_back"') == 1
    client.force_login(teacher.user)
    watched = client.get(table.get_absolute_url())
    assert (mentions(watched, "Rusty"), "#back-bee" in watched.text) == (True, False)
