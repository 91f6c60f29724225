"""What each screen shows at each stage, and above all what it does not."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.activities.talks.models import NumberTalk
from games.engine.moves import Pass
from games.tables.models import Seat, Turn
from tests import playing
from tests.cast import client_for
from tests.classroom.activities.live_class.classes import arrive
from tests.classroom.activities.talks.talking import advance, answer, projector, send, talk_table
from tests.reading import mentions

# 9 + 3 − 7 is exact.
HAND = {"game": "beat-the-dealer", "cards": "9 3 7", "target": 5}


def equations(html):
    return re.findall(r'class="equation">([^<]*)<', html)


def test_the_projector_reveals_one_stage_at_a_time(desk, school_class, children):
    send(desk, school_class)
    answer(children[0], "6 + 2")
    answer(children[1], "2 + 6 = 8")
    solving = projector(desk, school_class)
    advance(desk, school_class, 2)
    sharing = projector(desk, school_class)
    advance(desk, school_class, 3)
    best = projector(desk, school_class)

    assert "2 of 3 answered" in solving
    assert equations(solving) == []
    assert equations(sharing) == ["2 + 6 = 8"]
    assert "2 of us" in sharing
    assert "highlight" not in solving + sharing
    assert "4 cards" not in solving + sharing
    shown, _theirs = equations(best)
    assert sorted(re.findall(r"\d", shown)) == ["2", "3", "6", "7", "8"]
    assert not mentions(solving + sharing + best, "Child")


def test_order_and_grouping_make_no_new_way(desk, school_class, children):
    (fourth,) = arrive(school_class, 1)
    send(desk, school_class)
    answer(children[0], "6 + 7 - 3 - 2")
    answer(children[1], "7 - 3 = 4; 6 - 2 = 4; 4 + 4 = 8")
    answer(children[2], "7 + 3 - 2")
    playing.move(talk_table(fourth), 0, Pass())

    advance(desk, school_class, 2)
    sharing = projector(desk, school_class)
    assert equations(sharing) == ["6 + 7 − 3 − 2 = 8", "7 + 3 − 2 = 8"]
    assert re.findall(r"(\d) of us", sharing) == ["2", "1"]
    assert "1 passed" in sharing
    assert not mentions(sharing, "Best")

    advance(desk, school_class, 3)
    best = projector(desk, school_class)
    assert equations(best) == equations(sharing)
    assert best.count(" Best<") == 1
    assert best.index(" Best<") < best.index("7 + 3 − 2")


@pytest.mark.parametrize(("typed", "shown"), [("9 + 3 - 7 = 5", 1), ("3 + 7 - 9 = 1", 2)])
def test_a_nearer_hand_is_shown_only_if_nobody_found_one(
    desk, school_class, children, typed, shown
):
    send(desk, school_class, **HAND)
    answer(children[0], typed)
    advance(desk, school_class, 2)
    advance(desk, school_class, 3)
    best = equations(projector(desk, school_class))
    assert (len(best), best[0][-3:]) == (shown, "= 5")


def test_a_stage_is_never_skipped_or_gone_back_to(desk, school_class):
    send(desk, school_class)
    for asked, stage in [(3, 1), (2, 2), (2, 2), (1, 2), (3, 3), (4, 3)]:
        advance(desk, school_class, asked)
        assert NumberTalk.objects.get().stage == stage


def test_the_projector_s_own_button_leads_back_to_it(desk, school_class):
    send(desk, school_class)
    response = advance(desk, school_class, 2, on_projector="")
    assert response.url == reverse("talks:projector", args=[school_class.pk])


def test_answers_close_once_the_ways_are_shown(desk, school_class, children):
    send(desk, school_class)
    advance(desk, school_class, 2)
    url = reverse("tables:move", args=[talk_table(children[0]).pk])
    move = {"seat": 0, "count": 0, "kind": "type", "text": "6 + 2"}
    response = client_for(children[0]).post(url, move)
    assert response.status_code == 409
    assert "Look up!" in response.text
    assert not Turn.objects.exists()


@pytest.mark.parametrize(("deal", "typed"), [({}, "6 + 2"), (HAND, "3 + 7 - 9 = 1")])
def test_no_page_tells_a_child_that_there_was_better(desk, school_class, student, deal, typed):
    child = client_for(student)
    send(desk, school_class, **deal)
    answer(student, typed)
    table = talk_table(student)
    replay = reverse("tables:replay", args=[table.pk])

    for url in (table.get_absolute_url(), f"{replay}?move=99"):
        page = child.get(url).text.split('id="how-to-play" popover')[0]
        assert not re.search(r"best (way|possible)|closest way|closer|win more|score", page, re.I)
        assert 'class="better' not in page
    assert child.get(reverse("tables:odds", args=[table.pk])).status_code == 404
    progress = child.get(reverse("reports:progress")).context
    assert (progress["bests"], list(progress["seats"])) == ([], [])


def test_a_talk_counts_in_no_score(desk, school_class, children):
    send(desk, school_class)
    answer(children[0], "6 + 2")
    seat = talk_table(children[0]).seating[0]
    desk.post(reverse("assignments:set-aside", args=[seat.pk]), {"set_aside": "0"})
    assert not Seat.objects.counted().exists()


def test_the_teacher_sees_who_found_what_and_who_is_working(desk, school_class, children):
    send(desk, school_class)
    answer(children[0], "6 + 2")
    playing.move(talk_table(children[1]), 0, Pass())
    page = desk.get(reverse("talks:lead", args=[school_class.pk])).text
    in_order = "6 + 2 = 8", "Child 00", "nobody has", "Passed", "Child 01", "working<", "Child 02"
    assert re.search(".*".join(map(re.escape, in_order)), page, re.S)


@pytest.mark.parametrize("page", ["talks:lead", "talks:projector"])
def test_queries_do_not_grow_with_the_class(desk, school_class, page):
    def queries_with(newcomers):
        children = arrive(school_class, newcomers)
        send(desk, school_class)
        for child in children:
            answer(child, "6 + 2")
        advance(desk, school_class, 2)
        with CaptureQueriesContext(connection) as queries:
            desk.get(reverse(page, args=[school_class.pk]))
        return len(queries)

    assert queries_with(1) == queries_with(3)
