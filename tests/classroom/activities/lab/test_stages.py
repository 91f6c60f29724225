"""Nothing is revealed before its stage, and only the class's teacher reveals it."""

import pytest
from django.urls import get_resolver, reverse

from classroom.activities.lab.models import Lab, Notebook, Run
from classroom.people.models import Class
from games import live
from tests.cast import client_for
from tests.classroom.activities.lab.labs import A_RUN, make_lab, play_game, play_on, post
from tests.classroom.reports.making import get
from tests.games.tables.posting import HTMX
from tests.reading import words

PAGES = {"play": 1, "totals": 2, "download": 2, "cards": 3, "strategies": 4, "rank": 4}
NEWEST = {1: "/lab/play/", 2: "/lab/totals/", 3: "/lab/cards/", 4: "/lab/strategies/"}
SPOILERS = {2: ["Dot plot", "Mean", "Our guesses"], 3: ["Middle", "Going for"], 4: ["10,000"]}


def test_every_address_for_children_is_accounted_for():
    _, lab = get_resolver().namespace_dict["lab"]
    names = {route.name for route in lab.url_patterns if str(route.pattern).startswith("lab/")}
    assert names == {*PAGES, "home", "predict", "start", "run"}


@pytest.mark.parametrize("stage", [1, 2, 3, 4])
def test_nothing_of_a_later_stage_reaches_a_child_or_the_projector(
    school_class, teacher, student, stage
):
    make_lab(school_class, stage)
    play_game(student, side="under")
    client = client_for(student)
    seen = get(teacher, "lab:projector", school_class).text + client.get("/home/").text
    for name, needed in PAGES.items():
        url = reverse(f"lab:{name}")
        page, partial = client.get(url), client.get(url, headers=HTMX)
        if needed > stage:
            assert (page.status_code, page.url) == (302, NEWEST[stage])
            assert (partial.text, partial["HX-Redirect"]) == ("", NEWEST[stage])
        else:
            assert page.status_code == partial.status_code == 200
        seen += page.text + partial.text
    for needed, spoilers in SPOILERS.items():
        assert [spoiler in seen for spoiler in spoilers] == [needed <= stage] * len(spoilers)
    assert "easy side" not in seen
    assert "edge" not in words(seen)


def test_nobody_runs_or_ranks_early(school_class, teacher, student):
    make_lab(school_class, 3)
    post(student, "lab:run", **A_RUN)
    post(student, "lab:rank", add=5)
    assert "Reveal that stage first." in post(teacher, "lab:class-run", school_class, **A_RUN).text
    assert "Reveal that stage first." in post(teacher, "lab:show", school_class, showing=4).text
    assert not Run.objects.exists()
    assert not Notebook.objects.exists()
    assert Lab.objects.get().showing == 3


@pytest.mark.parametrize("ever_opened", [False, True])
def test_a_closed_lab_shows_nothing(school_class, teacher, student, ever_opened):
    if ever_opened:
        make_lab(school_class, 4)
        assert "/lab/" in get(student, "assignments:home").text
        post(teacher, "lab:close", school_class)
    assert "/lab/" not in get(student, "assignments:home").text
    assert {get(student, f"lab:{name}").url for name in PAGES} == {"/home/"}
    assert "The 38 Lab is closed." in post(student, "lab:start", mode="competitive").text
    assert "The 38 Lab is closed." in get(teacher, "lab:projector", school_class).text
    assert not student.user.seats.exists()


def test_stages_come_one_at_a_time_and_can_be_hidden_again(school_class, teacher):
    reached = []
    for asked in (2, 1, 3, 2, 2, "x", 3, 4, 5, 3):
        post(teacher, "lab:reveal", school_class, stage=asked)
        reached.append(Lab.objects.values_list("stage", flat=True).first())
    assert reached == [None, 1, 1, 2, 2, 2, 3, 4, 4, 3]


def test_a_child_s_page_moves_on_with_the_class(school_class, student):
    lab, client = make_lab(school_class), client_for(student)
    page = client.get("/lab/play/").context
    refresh = f"{page['url']}&since={page['feed'].revision}"
    assert client.get(refresh, headers=HTMX).status_code == 204
    lab.open_at(2)
    assert client.get(refresh, headers=HTMX)["HX-Redirect"] == "/lab/totals/"


def test_a_pause_holds_the_lab_too(school_class, student):
    make_lab(school_class, 4)
    Class.objects.update(paused=True)
    assert "Games are paused." in post(student, "lab:run", **A_RUN).text
    post(student, "lab:start", mode="competitive")
    assert not Run.objects.exists()
    assert not student.user.seats.exists()


def test_starting_over_forgets_the_lesson_but_not_the_games(school_class, teacher, student):
    make_lab(school_class, 4)
    play_game(student)
    post(student, "lab:rank", add=5)
    post(student, "lab:start", mode="competitive", computer="on")
    post(teacher, "lab:clear", school_class)
    page = post(teacher, "lab:reveal", school_class, stage=1)
    assert page.context["finished"] == 0
    assert not Notebook.objects.exists()
    statuses = student.user.seats.values_list("table__status", flat=True)
    assert sorted(statuses) == ["ended", "finished"]


def test_one_class_s_lab_opens_no_other_s(school_class, outsider):
    make_lab(school_class, 4)
    assert get(outsider, "lab:totals").url == "/home/"


def test_the_notes_tell_the_teacher_what_there_is_to_find(school_class, teacher):
    notes = words(get(teacher, "lab:teach", school_class))
    assert "Under is the easy side" in notes
    assert "whoever wins the cut therefore has an edge" in notes


def test_a_finished_game_wakes_the_projector(school_class, teacher, student):
    make_lab(school_class, 2)
    post(student, "lab:start", mode="competitive", computer="on")
    table = play_on(student.user.seats.get().table, until_round=10)
    feed = get(teacher, "lab:projector", school_class).context["feed"]
    play_on(table)
    assert live.revision(feed.topics) > feed.revision
