"""Moves as they come from a browser, good and bad."""

from string import printable

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import moves
from games.engine.arithmetic import Operation
from games.engine.moves import AskHint, Finish, Pass, PlayCard, TakeStep, TypeCalculation, Undo
from games.engine.refusals import Reason, Refusal
from games.engine.slips import Slip
from games.tables import wording
from tests.browser.scenes import SCENES
from tests.cast import client_for
from tests.playing import choose_move, computer, open_game, person, play_out, play_until, view_of
from tests.reading import words

from .posting import HTMX, look, post_move, stored


@pytest.fixture
def child(student):
    return client_for(student)


@pytest.fixture
def known(student):
    return open_game("quad", [person(student)], deal=([3, 6, 2, 7], 8))


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (TypeCalculation("6 + 9"), "There is no 9 to use."),
        (TypeCalculation("6 + 6 = 12"), "You can use that 6 only once."),
        (TypeCalculation("6 x 2 = 12"), "This game has no ×."),
        (TypeCalculation("(6 + 2"), "A parenthesis is missing its partner."),
        (TypeCalculation(""), "Type your answer first."),
        (TypeCalculation("__import__('os')"), "I don’t know the sign"),
        (TypeCalculation("1+" * 5000), "That is too long. The limit is 1500."),
        (TypeCalculation("(" * 60 + "6" + ")" * 60), "too many parentheses"),
        (TakeStep("KS", Operation.ADD, "QS", "25"), "Pick from the cards that you can see."),
        (Finish(), "You have not made 8 yet."),
        (Undo(), "There is nothing to undo."),
        (PlayCard("3C"), "You can’t do that right now."),
    ],
)
def test_a_refused_move_names_its_cause_and_changes_nothing(child, known, move, message):
    before = stored(known)

    response = post_move(child, known, move)

    assert response.status_code == 422
    assert message in words(response)
    assert stored(known) == before


def test_refused_text_comes_back_as_text(child, known):
    response = post_move(child, known, TypeCalculation("</textarea><b>6"))

    assert "&lt;/textarea&gt;&lt;b&gt;6</textarea>" in response.text


@pytest.mark.parametrize("count", [-1, 5, 10**30])
def test_a_stale_move_changes_nothing(child, known, count):
    before = stored(known)

    response = post_move(child, known, Pass(), count=count)

    assert (response.status_code, stored(known)) == (409, before)
    assert "That page was out of date." in words(response)


def test_a_move_out_of_turn_changes_nothing(child, student, classmate):
    table = open_game("quad", [person(student), person(classmate)])
    before = stored(play_until(table, lambda table: table.seating[1].awaited))

    assert "It is not your turn yet." in words(post_move(child, table, Pass()))
    assert post_move(child, table, choose_move(table, 1), seat=1).status_code == 404
    assert stored(table) == before


def test_a_finished_game_takes_no_more_moves(child, known):
    before = stored(play_out(known))

    assert "This game is over." in words(post_move(child, known, Pass()))
    assert stored(known) == before


def test_a_double_tap_a_refresh_and_another_device_store_one_move(child, student, classmate):
    table = open_game("thirty-eight", [person(student), person(classmate)])
    play_until(table, lambda t: view_of(t, 0).round_number == 6 and view_of(t, 0).phase == "play")
    before, count = view_of(table, 0), table.seating[0].move_count
    first, second = (PlayCard(card.code) for card in before.hand)
    other_device = client_for(student)

    assert post_move(child, table, first, count=count).status_code == 200
    saved = stored(table)
    assert "That move is already saved." in words(post_move(child, table, first, count=count))
    assert post_move(other_device, table, second, count=count).status_code == 409

    after = view_of(table, 0)
    assert stored(table) == saved
    assert table.seating[0].moves.filter(number__gt=count).count() == 1
    assert (after.hand, after.total, after.committed) == (before.hand, before.total, before.hand[0])
    assert words(look(other_device, table)) == words(look(child, table))


def test_an_old_tab_moves_for_nobody_once_another_child_has_signed_in(known, classmate):
    before = stored(known)

    assert post_move(client_for(classmate), known, Pass()).status_code == 404
    assert post_move(Client(), known, Pass()).headers["HX-Redirect"] == "/"
    assert stored(known) == before


def test_a_paused_class_cannot_move(child, known, school_class):
    school_class.paused = True
    school_class.save()
    before = stored(known)

    response = post_move(child, known, Pass())

    assert (response.status_code, stored(known)) == (409, before)
    assert "Games are paused." in words(response)
    assert "piece-" not in response.text


def test_misses_bring_a_name_then_a_picture_then_the_answer(child, known):
    miss = TypeCalculation("7-3=10")
    first, second, third = (post_move(child, known, miss) for _ in range(3))

    assert "7 − 3 is not 10. You added. This one is take away." in words(first)
    assert "ten-frames" not in first.text
    assert "ten-frames" in second.text
    assert "It is 4." not in words(second)
    assert "It is 4. Now you enter it." in words(third)


def test_hints_come_in_stages(child, known):
    goal, step, whole = (words(post_move(child, known, AskHint())) for _ in range(3))

    assert "You can use 4 cards. Look at 3 and 6. What can they make?" in goal
    assert "Start with 6 − 3." in step
    assert "6 − 3 = 3" not in step
    assert "6 − 3 = 3" in whole


def test_a_run_on_gets_a_friendly_note(child, known):
    assert "I read that as steps." in words(post_move(child, known, TypeCalculation("6+7=13-3=10")))


def test_the_coach_shows_what_was_better(child, known):
    post_move(child, known, TypeCalculation("6+2"))

    assert "The best way uses 4 cards" in words(look(child, known))


def test_without_htmx_a_move_leads_back_to_the_table(child, student):
    table = open_game("beat-the-dealer", [person(student), computer()])

    response = post_move(child, table, AskHint(), headers={})

    assert response.url == f"{table.get_absolute_url()}?seat=0"


def test_every_code_has_words():
    params = dict.fromkeys(
        ["value", "operation", "left", "right", "limit", "symbol", "lowest", "highest", "target"], 1
    )
    assert len({wording.refusal(Refusal(reason, **params)) for reason in Reason}) == len(Reason)
    assert set(wording.SLIPS) == set(wording.SLIP_TIPS) == set(Slip)


KINDS = [kind.__struct_config__.tag for kind in moves.Move.__args__]
JUNK = st.text(max_size=12) | st.text(printable, max_size=12) | st.integers().map(str)
CALCULATIONS = st.text("0123456789+-x/()=; .", max_size=16)


@pytest.mark.parametrize(
    "scene", ["thirty_eight_difference", "thirty_eight_play", "quad_hint", "dealer_build"]
)
def test_no_post_crashes_the_table(scene, child, student, classmate):
    table = SCENES[scene](student, classmate)
    before, view = stored(table), view_of(table, 0)
    pieces = view.workspace.pieces if hasattr(view, "workspace") else ()
    ids = [piece.id for piece in pieces] or [card.code for card in view.hand] or ["AS"]
    fields = {
        "seat": st.just("0"),
        "count": st.sampled_from([str(table.seating[0].move_count)] * 9 + ["", "x", "-1", "1e9"]),
        "kind": st.sampled_from([*KINDS, *["step", "type", "answer"] * 3, "", "eval"]),
        "text": CALCULATIONS | JUNK,
        "answer": CALCULATIONS | JUNK,
        "operation": st.sampled_from("+-*/^"),
        **dict.fromkeys(["left", "right", "card", "value"], st.sampled_from(ids) | JUNK),
    }

    @settings(max_examples=50)
    @given(st.fixed_dictionaries(fields))
    def post_it(posted):
        with transaction.atomic():
            response = child.post(reverse("tables:move", args=[table.pk]), posted, headers=HTMX)
            assert response.status_code in (200, 409, 422)
            assert response.status_code == 200 or stored(table) == before
            transaction.set_rollback(True)

    post_it()


@pytest.mark.parametrize("text", ["6+2\x00", "6\x00+2=8"])
def test_a_character_that_no_database_can_store_is_refused(child, known, text):
    assert post_move(child, known, TypeCalculation(text)).status_code == 422
    assert post_move(child, known, TypeCalculation(text), count=7).status_code == 409
