"""Talks and worksheets that are dealt for a skill."""

import re
from fractions import Fraction
from html import unescape

import pytest
from django.urls import reverse

from classroom.activities.talks.deals import offered_turns
from classroom.activities.talks.forms import RandomDealForm
from classroom.activities.talks.running import start_talk
from classroom.activities.talks.ways import Findings, best_way
from classroom.assignments import opening
from games.engine.moves import Pass
from games.engine.skills import BUILDING_SKILLS, SKILLS
from tests import playing
from tests.cast import client_for
from tests.classroom.activities.talks.talking import advance, answer, projector, send, talk_table
from tests.classroom.reports.making import assign_preset, get, table_rows
from tests.reading import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def leader(teacher, student):
    client_for(student).get(reverse("assignments:home"))
    return client_for(teacher)


@pytest.mark.parametrize("game", ["quad", "beat-the-dealer"])
def test_every_skill_makes_a_talk_whose_best_way_a_child_can_enter(
    leader, school_class, student, game
):
    for key in BUILDING_SKILLS:
        form = RandomDealForm({"game": game, "arithmetic": key, "difficulty": "hard"})
        assert form.is_valid()
        (deal,) = form.deals(1, "seed")
        talk = start_talk(school_class, deal)
        talk.refresh_from_db()
        best = best_way(Findings(talk).deal)
        answer(student, best.equation)
        assert talk_table(student).is_over
        assert [found.way.merit for found in Findings(talk).ways()] == [(0, len(deal.cards))]
        assert SKILLS[key].calls_on(best.steps)


@pytest.mark.parametrize(
    ("skill", "cards", "target", "way"),
    [
        ("like-fractions", "1/8 3/8 2/8", "6/8", "1/8 + 3/8 + 2/8 = 6/8"),
        ("decimals", ".5 0.25", "0.75", "0.5 + 0.25 = 0.75"),
        ("signed-sums", "-7 3", "−4", "3 + (−7) = −4"),
    ],
)
def test_a_typed_deal_is_shown_in_its_notation(
    leader, school_class, student, skill, cards, target, way
):
    send(leader, school_class, arithmetic=skill, cards=cards, target=target)
    assert f"Make {target}." in words(projector(leader, school_class))
    answer(student, way)
    advance(leader, school_class, 2)
    assert way in " ".join(words(projector(leader, school_class)).split())


@pytest.mark.parametrize(
    ("cards", "target", "problem"),
    [
        ("1/0 3", "3", "“1/0” cannot go on a card"),
        ("4 3", "1e9", "“1e9” cannot go on a card"),
        ("-4 3", "7", "no negative numbers"),
        ("1/2 3", "7", "whole numbers only"),
        ("40 3", "7", "cannot make 7"),
    ],
)
def test_a_bad_deal_is_explained(leader, school_class, cards, target, problem):
    response = send(leader, school_class, arithmetic="within-100", cards=cards, target=target)
    assert problem in words(response.text)
    assert not school_class.talks.exists()


def test_a_skills_hard_turn_is_offered(leader, school_class, student):
    table = opening.start(assign_preset(school_class, "quad-decimals"), student)
    while not table.seating[0].turns.exists():
        view = playing.view_of(table, 0)
        easy = table.engine.computer_move(view, "easy", None) if view.phase == "deal" else Pass()
        playing.move(table, 0, easy)
    ((deal, turn),) = offered_turns(school_class).items()
    leader.post(reverse("talks:start", args=[school_class.pk]), {"source": "hard", "turn": turn.pk})
    assert talk_table(student).options["skill"] == "decimals"
    assert f"Make {deal.printed_target}." in words(projector(leader, school_class))


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_every_skills_worksheet_has_a_true_key(teacher, school_class, difficulty):
    for key, skill in BUILDING_SKILLS.items():
        chosen = {"game": "quad", "arithmetic": key, "difficulty": difficulty, "sheet": 7}
        response = get(teacher, "lessons:worksheet", school_class, **chosen)
        rows = table_rows(response)[1:]
        assert len(rows) == 8
        on_sheet = re.findall(r'outline-card">(.*?)<', unescape(response.text))
        assert on_sheet == [card for row in rows for card in row[1].split(", ")]
        for _number, _cards, target, way, _steps in rows:
            sums, result = way.split(" = ")
            code = re.sub(r"\d[\d./]*", r"F('\g<0>')", sums.translate(str.maketrans("−×÷", "-*/")))
            assert result == target
            assert eval(code, {"F": Fraction}) == Fraction(target.replace("−", "-"))
            assert ("/" in sums) == (skill.has_fractions and not skill.decimal)
