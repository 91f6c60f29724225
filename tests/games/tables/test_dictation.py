"""Typed and dictated text, from the page to the replay."""

import pytest

from games.engine.moves import TypeCalculation
from games.tables.models import Move
from games.tables.replay import story
from tests.cast import client_for
from tests.playing import open_game, person
from tests.reading import words

from .posting import post_move


@pytest.fixture
def table(student):
    options = {"arithmetic": "fractions"}
    return open_game("quad", [person(student)], **options, deal=([2, 7, 7], 2))


def test_a_catalog_adds_a_language_and_the_move_is_stored_without_it(student, table, monkeypatch):
    french = "- moins\n= font, égale\n2 deux\n5 cinq\n7 sept"
    monkeypatch.setattr("games.tables.posting.pgettext", lambda *message: french)
    post_move(client_for(student), table, TypeCalculation("Sept moins deux egale cinq"))
    monkeypatch.undo()
    assert [line.text for line in story(table)] == ["7 − 2 = 5."]


def test_a_miss_is_shown_as_it_was_typed(student, table):
    page = post_move(client_for(student), table, TypeCalculation("7/2=3.4")).text
    assert "7 ÷ 2 is not 3.4." in words(page)


def test_a_page_cannot_ask_for_the_old_reading(student, table):
    page = post_move(client_for(student), table, TypeCalculation("2/7=0.29", version=1)).text
    assert "0.29 is close, but it is rounded." in words(page)
    assert not Move.objects.exists()


def test_a_move_that_release_1_stored_replays_as_it_was_marked(student, table):
    post_move(client_for(student), table, TypeCalculation("2/7=1"))
    assert Move.objects.get().version == 3
    Move.objects.update(version=1, data={"kind": "type", "text": "2/7=0.29"})
    assert [line.text for line in story(table)] == ["Missed: 2 ÷ 7 = 0.29."]
