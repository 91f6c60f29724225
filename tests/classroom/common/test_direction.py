"""Names and arithmetic keep their order among text that runs the other way."""

import re
from html import unescape

import pytest
from django.urls import reverse

from classroom.common.direction import isolate
from classroom.people.models import Class, Student, User
from tests.routes import routes
from tests.world import World


def shown(html):
    """Isolates are invisible, so examples have brackets: [left to right] and {right to left}."""
    html = re.sub("\u2066(.*?)\u2069", r"[\1]", html)
    return re.sub("\u2067(.*?)\u2069", r"{\1}", html)


def check(example, rtl):
    assert shown(isolate(re.sub(r"[][{}]", "", example), rtl=rtl)) == example


@pytest.mark.parametrize(
    "example",
    [
        "Waiting for {ليلى}, {عمر ح.}, Ada and {נועה (2)}…",
        "This one goes to {ليلى}.",
        "{ليلى}: 3 cards",
        "{ليلى} 3 cards",
        "<title>{الصف 3} · Cardinal</title>",
        "{أحسنت، 3 مرات اليوم}",
        "{ليلى} &lt;b&gt; O&#x27;Neil &amp; 9 − 4",
        '<input value="ليلى"><textarea>ليلى</textarea><option value="ليلى">{ليلى}</option>',
        '<a href="?q=ليلى" hx-confirm="Remove {ليلى}?">',
        '<div dir="rtl"><div>أنا [Ada]</div>[9 − 4]</div>Ada, {ليلى}',
    ],
)
def test_on_a_left_to_right_page(example):
    check(example, rtl=False)


@pytest.mark.parametrize(
    "example",
    [
        "[9 − 4] لا يساوي [−5].",
        "ما ناتج [(3/4 + 0.25) × (−2)]؟",
        "خذ [2/3] من 12. 3 صفوف",
        "الجولة السابقة: [+3]",
        "مثل [6 + 2 = 8].",
        "<li>[6 + 2 = 8],</li> <b>[−3]</b> <b>12</b>",
        "أهلًا يا [Ada Q.]!",
        "ننتظر [Ada (2)], ليلى, [小明], [Zoë O&#x27;Neil]…",
        "<p>[Well done, Ada!]</p>",
        '<p dir="ltr">Ask {ليلى}.</p>',
    ],
)
def test_on_a_right_to_left_page(example):
    check(example, rtl=True)


@pytest.mark.slow
@pytest.mark.parametrize(("language", "name"), [("en", "ليلى"), ("ar", "Adalind")])
def test_a_name_is_isolated_on_every_route(db, language, name):
    world = World()
    Class.objects.update(language=language)
    Student.objects.update(given_name=name)
    User.objects.update(display_name=name)
    world.clients["stranger"].get(reverse("people:join", args=[world.school_class.code]))
    named = set()
    for route in routes(world):
        for who in route.admits[:1]:
            if language == "ar" and who not in ("student", "family", "stranger"):
                continue
            response = route.send(world, who, "GET")
            if not response.get("Content-Type", "").startswith("text/html"):
                continue
            assert not re.search('value="[^"]*[\u2066-\u2069]', response.text), route.name
            text = unescape(re.sub(r"(?s)<textarea.*?</textarea>|<[^>]*>", " ", response.text))
            assert name not in re.sub("(?s)[\u2066\u2067].*?\u2069", "", text), route.name
            if name in text:
                named.add(route.name)
    assert {"assignments:home", "tables:table", "people:secret", "reports:family-page"} <= named
    assert language == "ar" or {"people:students", "live_class:board"} <= named
