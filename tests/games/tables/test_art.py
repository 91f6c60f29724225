import re
from functools import cache
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.template import Context, Template

from games.engine.cards import card, deck

ART = settings.ASSETS_DIR / "static/site/art"


def draw(tag, **context):
    return ElementTree.fromstring(Template("{% load art %}" + tag).render(Context(context)))


@cache
def shapes(sprite):
    return {shape.get("id"): shape for shape in ElementTree.parse(ART / sprite).iter()}


def shape_of(drawing):
    sprite, name = drawing.find("use").get("href").rpartition("/")[2].split("#")
    return shapes(sprite)[name]


def parts_of(drawing):
    return [part.get("href") for part in shape_of(drawing).iter()]


@pytest.mark.parametrize("code", deck(face_cards=True, jokers=False))
def test_a_card_shows_and_says_its_value_with_pips_to_count(code):
    value = card(code).value
    drawing = draw("{% card card %}", card=card(code))

    assert drawing.get("aria-label") == str(value)
    assert f"#value-{value}" in parts_of(drawing)
    assert parts_of(drawing).count(f"#{code[-1]}") == (value if value <= 10 else 1)


@pytest.mark.parametrize("value", range(1, 15))
def test_a_joker_shows_the_value_it_has_in_this_game(value):
    drawing = draw("{% card card %}", card=card("X2", value))

    assert drawing.get("aria-label") == f"Joker, {value}"
    assert {"#joker", f"#value-{value}"} <= set(parts_of(drawing))


@pytest.mark.parametrize("value", range(1, 15))
def test_every_bare_value_has_a_card(value):
    assert f"#value-{value}" in parts_of(draw("{% card_of value %}", value=value))


def test_any_number_has_an_avatar_and_neighbors_differ():
    faces = [shape_of(draw("{% avatar number %}", number=n)).get("id") for n in range(1000, 1016)]

    assert len(set(faces)) == 16


@pytest.mark.parametrize(
    "tag",
    [
        "card_back",
        "guest_avatar",
        *(f"robot '{strength}'" for strength in ("easy", "medium", "hard")),
        *(f"coach '{mood}'" for mood in ("happy", "thinking", "cheering")),
        *(f"emblem '{game}'" for game in ("thirty-eight", "quad", "beat-the-dealer")),
    ],
)
def test_decorations_are_drawn_but_not_announced(tag):
    drawing = draw("{% " + tag + " %}")

    assert len(shape_of(drawing)) > 0
    assert drawing.get("aria-hidden") == "true"


def test_the_icons_drawn_are_those_that_templates_name():
    named = {
        name
        for template in (settings.ASSETS_DIR / "templates").rglob("*.html")
        for name in re.findall(
            r"""(?:{% icon |{{ icon\()["'](.+?)["']""", template.read_text("utf-8")
        )
    }

    assert named
    assert named == set(shapes("icons.svg")) - {None}


def test_a_name_stays_text():
    drawing = draw("{% icon name %}", name='"><b>')

    assert drawing.find("use").get("href").endswith('#"><b>')


@pytest.mark.parametrize("sprite", sorted(path.name for path in ART.glob("*.svg")))
def test_a_sprite_is_whole_and_uses_nothing_that_browsers_drop(sprite):
    source = (ART / sprite).read_text("utf-8")

    assert set(re.findall(r'href="#(.+?)"', source)) <= set(shapes(sprite))
    assert not re.search(r"url\(|style", source)
