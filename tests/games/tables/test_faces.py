"""A skill's cards show as much as they say."""

import re
from fractions import Fraction
from math import ceil
from xml.etree.ElementTree import fromstring

import pytest

from games.engine.cards import card
from games.tables.templatetags import art


def drawn(code):
    return fromstring(art.card(card(code)))


def dots_in(path):
    pitch = float(path.get("stroke-dasharray").split()[1])
    return sum(ceil(float(length) / pitch) for length in re.findall(r"h([\d.]+)", path.get("d")))


def area(outline):
    return sum(float(w) * float(h) for w, h in re.findall(r"h([\d.]+)v([\d.]+)h-", outline))


def test_a_whole_card_has_as_many_dots_as_its_number():
    for value in range(11, 101):
        (dots,) = drawn(f"{value}S").findall(".//*[@stroke-dasharray]")
        assert dots_in(dots) == value


@pytest.mark.parametrize("code", ["1o2C", "6o8H", "13o8S", "0p7D", "0p25S", "2p45C", "4p95H"])
def test_a_fraction_or_decimal_card_is_shaded_to_its_value(code):
    wholes, shaded, _lines = (path.get("d") for path in drawn(code).findall("g/path"))
    value = card(code).value
    assert area(shaded) / area(wholes) == pytest.approx(Fraction(value, ceil(value)), abs=0.002)


def test_a_negative_card_is_red_with_its_sign_and_rings_for_dots():
    face = drawn("m7D")
    assert (face.get("aria-label"), face.find("g").get("fill")) == ("−7", "#c9252f")
    assert [dots_in(path) for path in face.findall(".//*[@stroke-dasharray]")] == [7, 7]
    minus, seven = face.find("g/g/g")
    assert (minus.tag, seven.get("href")[-3:]) == ("path", "#d7")


def test_a_card_is_drawn_once():
    assert art.card(card("47S")) is art.card(card("47S"))
