"""Names and arithmetic keep their order among text that runs the other way."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.contrib.messages import INFO, Message
from django.template import engines
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html

from classroom.people.models import Class
from games.engine.arithmetic import Operation
from games.engine.moves import AskHint, TakeStep
from tests.browser.scenes import SCENES
from tests.cast import client_for, make_class, make_student
from tests.playing import computer, move, open_game, person, play_out, play_until, view_of
from tests.routes import routes
from tests.world import World

CSS = (Path(__file__).parent.parent / "static/site/css/direction.css").read_text("utf-8")
# The first rule lists what reads from the left. Each selector is taken by its last class.
FROM_THE_LEFT = set(re.findall(r"\.([\w-]+)", re.search(r"(?s):is\((.*?)\)", CSS)[1]))
ARITHMETIC = re.compile(r"[\d)]\s?[+−×÷=]\s?[\d(]|[+−]\d")
VOID = {"br", "img", "input", "link", "meta"}
# These cannot hold a <bdi>.
PLAIN_TEXT = {"svg", "textarea", "title"}


class Page(HTMLParser):
    """`loose` is the text that takes its direction from what stands around it."""

    def __init__(self, html):
        super().__init__()
        self.open, self.loose = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        for _name, value in attrs:
            assert not re.search("<bdi>|[\u2066-\u2069]", value or ""), attrs
        assert tag != "bdi" or PLAIN_TEXT.isdisjoint(name for name, _kept in self.open)
        attrs = dict(attrs)
        classes = set((attrs.get("class") or "").split())
        keeps_order = (
            tag in {"bdi", "option", *PLAIN_TEXT}
            or (attrs.get("dir") == "ltr" and "lang" not in attrs)
            or classes & {"visually-hidden", *FROM_THE_LEFT}
        )
        if tag not in VOID:
            self.open.append((tag, keeps_order))

    def handle_endtag(self, tag):
        if tag not in VOID:
            self.open.pop()

    def handle_data(self, data):
        assert "<bdi>" not in data
        if not any(keeps_order for _tag, keeps_order in self.open):
            self.loose.append(data)

    def loose_with(self, pattern):
        return [text.strip() for text in self.loose if re.search(pattern, text)]


def render(engine, source, language, **context):
    with translation.override(language):
        html = engines[engine].from_string(source).render(context)
    return html.replace("<bdi>", "[").replace("</bdi>", "]")


@pytest.mark.parametrize(
    ("language", "example"),
    [
        ("en", "Ada Q."),
        ("en", "9 − 4"),
        ("en", "[عمر ح.]"),
        ("en", "[נועה (2)]"),
        ("en", "[3 أ]"),
        ("en", "[ليلى حسن] is still working."),
        ("en", "Nobody else can open: [النجوم], [الأقمار]."),
        ("en", "Copied to [الصف 3]. [ليلى] 12 cards"),
        ("ar", "[Ada Q.]"),
        ("ar", "[小明]"),
        ("ar", "[−3]"),
        ("ar", "[(3/4 + 0.25) × (−2)]"),
        ("ar", "ليلى (الصف 3)"),
        ("ar", "[9 − 4] لا يساوي [−5]."),
        ("ar", "ما ناتج [(3/4 + 0.25) × (−2)]؟"),
        ("ar", "خذ 2/3 من 12. 3 صفوف"),
        ("ar", "الجولة السابقة: [+3]"),
        ("ar", "جزّئه: [7\xa0×\xa05 + 7\xa0×\xa03]."),
        ("ar", "مثل [6 + 2 = 8]."),
        ("ar", ""),
    ],
)
def test_the_filter_wraps_what_runs_against_the_page(language, example):
    text = re.sub(r"[][]", "", example)
    assert render("django", "{{ text|bdi }}", language, text=text) == example


def test_a_message_keeps_its_link():
    message = Message(INFO, format_html('Saved <a href="/">{}</a>', "<ليلى"))
    html = render("django", "{{ message|bdi }}", "en", message=message)
    assert html == 'Saved <a href="/">&lt;[ليلى]</a>'


@pytest.mark.parametrize(
    ("engine", "source"),
    [
        ("django", '{{ child|bdi }} {{ child.user }} {{ child.name }} {{ children|join:"," }}'),
        ("jinja2", '{{ child }} {{ child.user }} {{ child.name }} {{ children|join(",") }}'),
    ],
)
def test_a_name_isolates_itself_and_stays_text(school_class, engine, source):
    child = make_student(school_class, "<i>", "Q.")
    html = render(engine, source, "ar", child=child, children=[child, child])
    assert html == "[&lt;i&gt; Q.] [&lt;i&gt;] [&lt;i&gt; Q.] [&lt;i&gt; Q.],[&lt;i&gt; Q.]"
    assert str(child) == child.name == "<i> Q."


@pytest.mark.slow
@pytest.mark.parametrize(("language", "name"), [("en", "ليلى"), ("ar", "Adalind")])
def test_every_route_isolates_names_and_titles(db, monkeypatch, language, name):
    monkeypatch.setattr("tests.world.awkward", lambda word, length=0: name)
    world = World()
    Class.objects.update(language=language)
    world.clients["stranger"].get(reverse("people:join", args=[world.school_class.code]))
    named, loose = set(), {}
    for route in routes(world):
        for who in route.admits[:1]:
            if language == "ar" and who not in ("student", "family", "stranger"):
                continue
            response = route.send(world, who, "GET")
            if not response.get("Content-Type", "").startswith("text/html"):
                assert b"<bdi>" not in response.content, route.name
                continue
            page = Page(response.text)
            in_arabic = page.loose_with(ARITHMETIC) if 'dir="rtl"' in response.text else []
            if found := page.loose_with(name) + in_arabic:
                loose[route.name] = found
            if f"<bdi>{name}" in response.text:
                named.add(route.name)
    assert loose == {}
    assert {"assignments:home", "tables:table", "people:secret", "reports:family-page"} <= named
    assert language == "ar" or {"people:students", "live_class:board"} <= named


@pytest.fixture
def school_class(teacher):
    return make_class(teacher, language="ar")


def loose_at(client, url):
    page = Page(client.get(url).text)
    return page.loose_with(ARITHMETIC) + page.loose_with("Ada|Ben")


@pytest.mark.parametrize(
    "scene",
    [
        "quad_hint",
        "quad_expression",
        "thirty_eight_third_miss",
        "thirty_eight_waiting_for_partner",
        "table_waiting_room",
    ],
)
def test_names_and_sums_at_an_arabic_table(scene, student, classmate):
    table = SCENES[scene](student, classmate)
    assert loose_at(client_for(student), table.get_absolute_url()) == []


@pytest.mark.parametrize(
    ("game", "length"), [("quad", {"turns": 2}), ("beat-the-dealer", {"rounds": 2})]
)
def test_negative_numbers_at_an_arabic_table(student, game, length):
    table = open_game(game, [person(student), computer()], skill="signed-sums", **length)
    child = client_for(student)
    play_until(table, lambda table: view_of(table, 0).phase == "build")
    left, right = view_of(table, 0).workspace.pieces[:2]
    for _try in range(2):
        move(table, 0, AskHint())
        move(table, 0, TakeStep(left.id, Operation.ADD, right.id, "-99"))
        assert loose_at(child, table.get_absolute_url()) == []
    play_out(table)
    assert loose_at(child, table.get_absolute_url()) == []
    assert loose_at(child, reverse("tables:replay", args=[table.pk]) + "?move=7") == []
