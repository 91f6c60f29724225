"""Picking a skill, for a class or for oneself."""

import re
from fractions import Fraction
from html import unescape

import pytest
from django.urls import reverse

from classroom.assignments.models import Assignment
from classroom.assignments.presets import PRESETS, presets_for, skill_presets
from classroom.assignments.samples import sample_deals
from games.engine.skills import BUILDING_SKILLS, SKILLS, Practice
from tests.cast import client_for
from tests.forms import OpenForm
from tests.reading import words

pytestmark = pytest.mark.django_db


def picker(school_class, preset=""):
    return reverse("assignments:create", args=[school_class.pk]) + (preset and f"?preset={preset}")


def cards_in(response):
    hands = re.findall(r'class="sample-cards">(.*?)</p>', response.text)
    return [re.findall(r'aria-label="(.*?)"', unescape(hand)) for hand in hands]


def test_skills_are_offered_once_by_grade_before_the_printed_games(teacher, school_class):
    page = client_for(teacher).get(picker(school_class)).text
    offered = re.findall(r'href="\?preset=(.*?)"', page)
    assert offered[: len(SKILLS)] == [f"war-{key}" for key in SKILLS]
    assert set(offered[len(SKILLS) :]) == {key for key, each in PRESETS.items() if not each.skill}
    assert re.findall(r"<h3>Grade (\d)", page) == list("1234567")


@pytest.mark.parametrize("game", ["quad", "beat-the-dealer"])
def test_every_skill_has_three_samples(game):
    for key in BUILDING_SKILLS:
        samples = sample_deals(game, Practice(key))
        assert len(samples) == 3
        for sample in samples:
            printed = [card.text.replace("−", "-") for card in sample.cards]
            assert list(map(Fraction, printed)) == [card.value for card in sample.cards]


def test_the_form_shows_samples_in_their_notation_and_links_the_other_game(teacher, school_class):
    response = client_for(teacher).get(picker(school_class, "quad-decimals"))
    assert len(cards_in(response)) == 3
    assert all("." in card for hand in cards_in(response) for card in hand)
    assert 'href="?preset=beat-the-dealer-decimals"' in response.text
    assert 'name="focus"' not in response.text


def test_samples_follow_the_focus_or_say_what_is_wrong_with_it(teacher):
    url = reverse("assignments:samples", args=["quad-times-6-9"])
    hands = cards_in(client_for(teacher).get(url, {"step": "x", "focus": "7x8"}))
    assert [{"7", "8"} <= set(hand) for hand in hands] == [True] * 3
    refused = client_for(teacher).get(url, {"focus": "7x80"})
    assert "not in the tables" in words(refused.text)
    printed = reverse("assignments:samples", args=["quad-fractions"])
    assert client_for(teacher).get(printed).status_code == 404


def test_a_step_and_a_focus_are_assigned(teacher, school_class):
    form = OpenForm(client_for(teacher), picker(school_class, "quad-times-6-9"))
    terms = {"games_required": 1, "opponents": "computer", "computer_strength": "easy", "seats": 2}
    form.send(**terms, whole_class=True, turns=5, step=3, focus="× 7")
    options = Assignment.objects.get().options
    assert (options["skill"], options["step"], options["focus"]) == ("times-6-9", 3, "× 7")


def test_free_play_leads_with_the_skill_assigned_in_either_game(student, school_class):
    Assignment.from_preset(school_class, PRESETS["beat-the-dealer-division"]).save()
    page = client_for(student).get(reverse("assignments:free-play", args=["quad"])).text
    first, more = (
        re.findall(r'name="preset" value="(.*?)"', part) for part in page.split("More math")
    )
    assert first == ["quad-times-6-9", "quad-division", "quad-larger-products"]
    assert 'value="quad-division" checked' in page
    assert {*first, *more} == {each.key for each in presets_for("quad") + skill_presets("quad")}
