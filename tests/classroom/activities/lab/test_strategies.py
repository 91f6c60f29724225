"""Making strategies and running them."""

import pytest
from django.urls import reverse

from classroom.activities.lab import runs
from classroom.activities.lab.models import Notebook, Run
from classroom.activities.lab.strategies import NAMED
from classroom.people import enrollment
from classroom.reports.student_data import everything_on
from games.engine.thirty_eight.strategies import STRATEGIES
from games.live.slow_views import is_slow
from tests.cast import client_for
from tests.classroom.activities.lab.labs import A_RUN, make_lab, play_game, post, total_of
from tests.classroom.reports.making import get
from tests.reading import words

MIDDLE_FIRST = [5, 6, 4, 7, 3, 8, 2, 9, 1, 10]


@pytest.fixture(autouse=True)
def lab(school_class, monkeypatch):
    monkeypatch.setattr(runs.secrets, "token_hex", lambda *length: "a seed")
    return make_lab(school_class, 4)


def plotted(page):
    return [row.distribution for row in page.context["plot"].rows]


@pytest.mark.parametrize(
    ("first", "second", "mean", "shares"),
    [
        ("random", "random", 33.85, (69.6, 4.7, 25.7)),
        ("middle", "middle", 23.71, (99.96, 0.03, 0.01)),
        ("low", "low", 27.00, (96.7, 1.1, 2.1)),
        ("high", "low", 40.67, (32.9, 5.0, 62.1)),
        ("extreme", "extreme", 40.97, (35.7, 3.9, 60.4)),
        ("extreme", "middle", 35.34, (62.9, 5.9, 31.2)),
    ],
)
def test_the_figures_agree_with_a_million_games(student, first, second, mean, shares):
    page = post(student, "lab:run", first=first, second=second, prediction="over", games=10_000)
    (result,) = plotted(page)
    assert result.games == 10_000
    assert result.mean == pytest.approx(mean, abs=0.3)
    found = (result.under / 100, result.exact / 100, result.over / 100)
    assert found == pytest.approx(shares, abs=1.5)
    winner, wins = ("Under", result.under) if shares[0] > 50 else ("Over", result.over)
    assert f"You guessed Over. {winner} won {wins:,} of 10,000." in words(page)


def test_every_strategy_of_the_engine_is_offered():
    assert NAMED.keys() == STRATEGIES.keys()


def test_simulations_keep_out_of_the_tables_way():
    assert is_slow(reverse("lab:run"))
    assert is_slow(reverse("lab:strategies"))
    assert is_slow(reverse("lab:class-run", args=[1]))


def test_a_run_is_compared_with_the_one_before_or_with_the_class(student, classmate):
    total = total_of(play_game(classmate))
    post(classmate, "lab:run", **A_RUN)
    for first, games in (("low", 100), ("high", 100), ("extreme", 10)):
        page = post(student, "lab:run", **A_RUN | {"first": first, "games": games})
    assert [(row.name, row.games) for row in plotted(page)] == [
        ("Extreme and Middle", 10),
        ("High and Middle", 100),
    ]
    assert (student.lab_runs.count(), classmate.lab_runs.count()) == (2, 1)
    assert plotted(get(student, "lab:strategies", against="class"))[1].counts == {total: 1}


def test_the_projector_shows_only_the_teacher_s_runs(school_class, teacher, student):
    post(student, "lab:run", **A_RUN)
    assert "plot" not in get(teacher, "lab:projector", school_class).context
    page = post(teacher, "lab:class-run", school_class, on_projector="", **A_RUN)
    assert "We guessed Over. Under won 100 of 100." in words(page)
    assert len(plotted(page)) == 1
    assert len(plotted(post(teacher, "lab:show", school_class, against_class=True))) == 2


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"games": 1_000_000}, "Pick how many games to run."),
        ({"prediction": ""}, "Make a guess first."),
        ({"first": "cheat"}, "Pick a strategy for player 1."),
        ({"second": "own"}, "Pick a strategy for player 2."),
    ],
)
def test_a_bad_run_is_refused_with_its_cause(student, wrong, message):
    page = post(student, "lab:run", **A_RUN | wrong)
    assert (page.status_code, message in page.text) == (422, True)
    assert not Run.objects.exists()


def test_cards_are_ranked_tap_by_tap(student):
    def tap(**data):
        return post(student, "lab:rank", **data).context["ranking"]

    assert [tap(add=7), tap(add=7), tap(add=2), tap(add=9)] == [[7], [7], [7, 2], [7, 2, 9]]
    assert [tap(remove=2), tap(remove=2), tap(add=11), tap(add="x")] == [[7, 9]] * 4
    assert tap(clear="on") == []


def test_a_child_s_ranking_plays_and_its_run_outlasts_a_change(student):
    client = client_for(student)
    for value in MIDDLE_FIRST:
        client.post(reverse("lab:rank"), {"add": value})
    post(student, "lab:run", **A_RUN | {"first": "own", "second": "own"})
    post(student, "lab:rank", clear="on")
    (result,) = plotted(get(student, "lab:strategies"))
    assert (result.name, result.under) == ("Mine and Mine", 100)
    assert result.note == "Mine: 5, 6, 4, 7, 3, 8, 2, 9, 1, 10"


def test_a_child_s_rows_are_in_their_download_and_go_with_them(student):
    post(student, "lab:rank", add=5)
    post(student, "lab:run", **A_RUN)
    held = everything_on(student)
    assert (held["lab_notebooks"][0]["ranking"], held["lab_runs"][0]["first"]) == ([5], "middle")
    enrollment.erase_student(student)
    assert not Notebook.objects.exists()
    assert not Run.objects.exists()
