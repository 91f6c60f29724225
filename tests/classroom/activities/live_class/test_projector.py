from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from classroom.activities.live_class.house import House
from games.tables.models import Turn
from tests import playing
from tests.cast import client_for
from tests.classroom.activities.live_class.classes import sign_in
from tests.classroom.assignments.making import make_assignment, seat_together
from tests.reading import mentions


@pytest.fixture
def projector(teacher, school_class):
    return lambda: client_for(teacher).get(reverse("live_class:projector", args=[school_class.pk]))


def test_it_shows_how_to_join_from_another_device(projector, school_class, settings):
    settings.SITE_URL, settings.LAN_ONLY = "http://192.0.2.7:8000", True
    page = projector()
    assertContains(page, ">192.0.2.7:8000<")
    assertContains(page, school_class.spaced_code)
    assertContains(page, "only on the school")
    assert page.context["join_url"] == f"http://192.0.2.7:8000/join/{school_class.code}/"


def test_it_says_when_no_other_device_could_join(projector):
    assertContains(projector(), "Only this computer can reach the site.")


def test_the_house_has_a_card_for_each_of_the_class_s_turns_today(
    projector, assignment, student, classmate, outsider
):
    playing.play_out(seat_together(assignment, student))
    Turn.objects.update(ended_at=timezone.now() - timedelta(days=2))
    playing.play_out(seat_together(assignment, student, classmate))
    playing.play_out(seat_together(make_assignment(outsider.school_class), outsider))
    assertContains(projector(), ' built"', count=2)


@pytest.mark.parametrize(
    ("turns", "finished", "standing"), [(0, 0, 0), (56, 0, 56), (57, 1, 57), (58, 1, 1)]
)
def test_a_finished_house_stands_until_the_next_is_begun(turns, finished, standing):
    assert (House(turns).finished, House(turns).standing) == (finished, standing)


def test_extra_games_do_not_make_up_for_a_classmate_s(projector, assignment, student, classmate):
    for _game in range(2):
        playing.play_out(seat_together(assignment, student))
    assertContains(projector(), "1 of 2 games")


def test_nothing_on_it_depends_on_who_played_or_how_well(
    projector, assignment, student, monkeypatch
):
    # The stream's token holds the second in which it was signed.
    monkeypatch.setattr("django.core.signing.TimestampSigner.timestamp", lambda signer: "0")
    sign_in(student)
    table = seat_together(assignment, student)
    before = projector()
    table.seats.update(misses_in_a_row=9, hints=9, answers_asked=9)
    assert projector().text == before.text
    assert before.status_code == 200
    assert not mentions(before, "Ada")


def test_it_shows_a_pause(projector, school_class):
    school_class.paused = True
    school_class.save()
    assertContains(projector(), "Games are paused.")
