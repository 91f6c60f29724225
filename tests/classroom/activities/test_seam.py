"""An activity that the rest of the site has never heard of."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from classroom.assignments import opening
from classroom.assignments.models.class_game import PURPOSES
from classroom.assignments.purposes import Purpose, register
from games.tables import play
from games.tables.models import GameSession
from tests.cast import client_for


class Relay(Purpose):
    key, label = "relay", "Relay race"
    leave_to, leave_label = "reports:progress", "Back to the race"

    def hold(self, student, table):
        return "" if table.is_over else "Wait for the baton."


@pytest.fixture
def table(school_class, student):
    register(Relay)
    seats = opening.seats_for([student.user], 2, "easy")
    yield opening.sit_down(student.user, opening.Plan(school_class, "relay", "quad", {}, seats))
    del PURPOSES["relay"]


def test_its_purpose_names_and_holds_the_table(table, student):
    table.class_game.full_clean()
    page = client_for(student).get(table.get_absolute_url())
    for words in ("Relay race", "Wait for the baton.", reverse("reports:progress")):
        assertContains(page, words)


def test_play_again_keeps_the_purpose(table, student):
    play.end_table(table)
    client_for(student).post(reverse("tables:again", args=[table.pk]))
    assert GameSession.objects.get(finished_at=None).class_game.label() == "Relay race"
