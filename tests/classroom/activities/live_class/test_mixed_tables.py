"""Children on different skills at one table, each for their own assignment."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.activities.live_class.roll import companions
from classroom.assignments import opening, rematch
from classroom.assignments.agenda import agenda
from classroom.assignments.models import Assignment
from classroom.assignments.standings import standing
from games.engine.skills import Practice
from games.tables.models import GameSession
from games.tables.options import complete_options
from tests.cast import client_for
from tests.classroom.activities.live_class.classes import sign_in
from tests.classroom.assignments.making import make_assignment
from tests.classroom.reports.making import csv_rows, get
from tests.games.tables.posting import look, post
from tests.playing import play_out, play_until
from tests.reading import words

pytestmark = pytest.mark.django_db


def assign(student, skill, **options):
    options = complete_options("quad", {"skill": skill, "turns": 2} | options)
    terms = {"game": "quad", "options": options, "opponents": "classmates", "whole_class": False}
    assignment = make_assignment(student.school_class, title=skill, preset=f"quad-{skill}", **terms)
    assignment.students.add(student)
    return assignment


@pytest.fixture
def sums(student):
    return assign(student, "within-10", step=1)


@pytest.fixture
def times(classmate):
    return assign(classmate, "times-6-9", focus="7x8")


@pytest.fixture
def table(teacher, student, classmate, sums, times):
    """Opened for `sums`, whose child has the first seat."""
    both = f"{student.pk} {classmate.pk}"
    plan = {"method": "random", "planned_by": "random", "present": both, "places": both}
    client_for(teacher).post(reverse("live_class:seating", args=[sums.pk]), plan | {"start": "on"})
    return GameSession.objects.get()


def test_each_child_is_dealt_and_scored_for_their_own_assignment(
    table, student, classmate, sums, times
):
    assert [seat.practice for seat in table.seating] == [
        Practice("within-10", 1),
        Practice("times-6-9", 2, "7x8"),
    ]
    assert agenda(classmate).to_resume[0][1].assignment == times
    play_out(table)
    played = [
        standing(assignment, child).games_played
        for assignment in (sums, times)
        for child in (student, classmate)
    ]
    assert played == [1, 0, 0, 1]
    assert list(Assignment.objects.worked_on_by([classmate])) == [times]
    assert list(Assignment.objects.filter(pk=sums.pk).children_with_work()) == [student]


def test_exports_and_the_admin_follow_the_seat(table, teacher, school_class, times):
    play_out(table)
    query = {"assignment": times.pk}
    file = get(teacher, "reports:export", school_class, format="answers-csv", **query)
    rows = csv_rows(b"".join(file))[1:]
    assert {(row[3], row[-3]) for row in rows} == {("times-6-9", "Times 6 to 9")}
    listed = get(teacher, "admin:reports_gamescore_changelist", **query)
    assert [seat.pk for seat in listed.context["cl"].result_list] == [table.seating[1].pk]


def test_closing_one_assignment_holds_only_its_child(table, student, classmate, times):
    times.set_closed_at(timezone.now())
    pages = [client_for(child).get(table.get_absolute_url()).text for child in (student, classmate)]
    assert ["closed this game" in page for page in pages] == [False, True]


def test_an_assignment_played_only_at_anothers_table_cannot_be_deleted(table, teacher, times):
    client_for(teacher).post(reverse("assignments:delete", args=[times.pk]))
    assert times.played_seats.count() == 1


def test_playing_again_keeps_skills_and_assignments(table, student, classmate, sums, times):
    play_out(table)
    for child in (classmate, student):
        client_for(child).get(reverse("assignments:home"))
        again = rematch.play_again(GameSession.objects.get(pk=table.pk), child.user)
    again = GameSession.objects.get(pk=again.pk)
    skills = {seat.player_id: seat.skill for seat in again.seating}
    assert skills == {student.pk: "within-10", classmate.pk: "times-6-9"}
    assert standing(sums, student).open_table_id == again.pk
    assert standing(times, classmate).open_table_id == again.pk


def test_seating_again_from_the_other_assignment_resumes(table, teacher, student, classmate, times):
    plan = {"method": "random", "present": f"{student.pk} {classmate.pk}", "start": "on"}
    client_for(teacher).post(reverse("live_class:seating", args=[times.pk]), plan)
    assert list(GameSession.objects.all()) == [table]


def test_the_preview_shows_each_childs_skill(teacher, school_class, sums, times):
    sign_in(*school_class.students.all())
    page = words(get(teacher, "live_class:seating", sums))
    assert f"Ada {sums.as_preset.symbols}" in page
    assert f"Ben {times.as_preset.symbols}" in page


def test_the_others_can_be_left_out(teacher, student, classmate, sums, times):
    def listed(**query):
        page = get(teacher, "live_class:seating", sums, **query).text
        return set(map(int, re.findall(r'name="present" value="(\d+)"', page)))

    assert listed() == {student.pk, classmate.pk}
    assert listed(alone="") == {student.pk}


def test_only_current_skills_on_the_same_terms_share_tables(classmate, sums, times):
    assign(classmate, "division", turns=3)
    assign(classmate, "division", hints=False)
    for change in ({"opponents": "computer"}, {"due_at": timezone.now() - timedelta(days=1)}):
        Assignment.objects.filter(pk=assign(classmate, "division").pk).update(**change)
    assert companions(sums) == [times]


def test_nobody_waits_for_a_partner_whose_assignment_is_closed(student, classmate, sums, times):
    table = opening.open_together({student.user: sums, classmate.user: times}, 2)
    play_until(table, lambda table: not table.seating[0].awaited)
    client = client_for(student)
    assert "hand-over-1" not in look(client, table).text

    times.set_closed_at(timezone.now())

    assert "hand-over-1" in look(client, table).text
    post(client, "hand-over", table, 1)
    table.reload()
    assert table.seating[1].stand_in
