"""Predicting, and finding someone to play with."""

from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.activities.lab import seating
from classroom.activities.lab.models import Notebook
from games.engine.thirty_eight.state import Mode
from games.tables.models import GameSession, Seat
from tests.cast import client_for
from tests.classroom.activities.lab.labs import make_lab, play_game, play_on, post
from tests.classroom.activities.live_class.classes import arrive, tables_now
from tests.classroom.reports.making import get
from tests.games.tables.posting import post_move
from tests.playing import choose_move
from tests.races import at_once
from tests.reading import words


def test_a_guess_comes_before_the_first_game(school_class, student):
    make_lab(school_class)
    assert "Make a guess first." in post(student, "lab:start", mode="competitive").text
    assert "Pick Under or Over." in post(student, "lab:predict", side="sideways").text
    assert "You guessed Over." in post(student, "lab:predict", side="over").text
    assert "Pick a game." in post(student, "lab:start", mode="chess").text
    assert not GameSession.objects.exists()


def test_a_guess_stands_once_a_result_is_known(school_class, student, classmate):
    lab = make_lab(school_class)
    post(student, "lab:predict", side="under")
    post(student, "lab:predict", side="over")
    play_game(student)
    assert "too late" in post(student, "lab:predict", side="under").text
    lab.open_at(2)
    assert "too late" in post(classmate, "lab:predict", side="under").text
    assert Notebook.objects.get().prediction == "over"


@pytest.mark.parametrize("mode", Mode)
def test_a_quick_game_is_scored_by_the_site_and_leads_back(school_class, student, mode):
    make_lab(school_class, 2)
    page = post(student, "lab:start", mode=mode, computer="on")
    table = GameSession.objects.get()
    assert table.options == {"mode": mode, "site_scores": True}
    assert (table.status, table.class_game.purpose) == ("playing", "lab")
    assert page.context["access"].leave_url == "/lab/"
    assert "Back to the Lab" in page.text


def test_one_tap_each_pairs_children_who_want_the_same_mode(school_class):
    make_lab(school_class, 2)
    first, rival, second = arrive(school_class, 3)
    post(first, "lab:start", mode="cooperative")
    post(rival, "lab:start", mode="competitive")
    assert "Join Child 00" in words(get(second, "lab:play"))
    post(second, "lab:start", mode="cooperative")
    assert tables_now() == [{first.pk, second.pk}, {rival.pk}]


def test_nobody_is_paired_with_a_child_who_has_gone(school_class):
    make_lab(school_class, 2)
    gone, child = arrive(school_class, 2)
    post(gone, "lab:start", mode="cooperative")
    Seat.objects.update(left_at=timezone.now() - timedelta(minutes=1))
    post(child, "lab:start", mode="cooperative")
    assert tables_now() == [{gone.pk}, {child.pk}]


def test_a_game_is_finished_before_the_next(school_class, student):
    make_lab(school_class, 2)
    post(student, "lab:start", mode="cooperative", computer="on")
    again = client_for(student).post("/lab/start/", {"mode": "competitive"})
    assert again.url == GameSession.objects.get().get_absolute_url()
    assert "Keep playing" in get(student, "lab:play").text


@pytest.mark.parametrize("ending", ["close", "clear", "clear reveal"])
def test_play_again_lasts_as_long_as_the_lab(ending, school_class, teacher, student):
    make_lab(school_class)
    table = play_game(student)
    assert "Play again" in get(student, "tables:table", table).text
    post(student, "tables:again", table)
    play_on(GameSession.objects.exclude(pk=table.pk).get())

    for step in ending.split():
        post(teacher, f"lab:{step}", school_class, stage=1)
    assert "Play again" not in get(student, "tables:table", table).text
    post(student, "tables:again", table)
    assert GameSession.objects.count() == 2


def test_children_who_tap_at_once_all_get_a_partner(transactional_db, school_class):
    lab = make_lab(school_class)
    children = arrive(school_class, 6)
    at_once(
        lambda child: seating.sit_down(lab, child, Mode.COOPERATIVE, with_computer=False),
        children + children[:2],
    )
    assert [len(pair) for pair in tables_now()] == [2, 2, 2]


@pytest.mark.parametrize("change", ["close", "reveal"])
def test_a_game_that_outlasts_its_stage_offers_no_other(change, school_class, teacher, student):
    make_lab(school_class)
    post(student, "tables:again", play_game(student))
    table = GameSession.objects.get(finished_at=None)
    post(teacher, f"lab:{change}", school_class, stage=2)

    client = client_for(student)
    while not table.is_over:
        reply = post_move(client, table, choose_move(table, 0))
        table.reload()

    assert ("Back to the Lab" in reply.text, "Play again" in reply.text) == (True, False)
