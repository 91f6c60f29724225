"""War and Salute, whose page plays on without waiting for the server."""

import json
from random import Random

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games import live
from games.engine.expressions import load_number
from games.engine.moves import PlayProblem
from games.engine.refusals import Refusal
from games.engine.resolving import resolve_problem
from games.engine.skills import SKILLS, draw
from games.tables.models import Answer
from tests.browser.hand import Hand
from tests.cast import client_for
from tests.playing import computer, open_game, person, view_of
from tests.servers import wait_for

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


@pytest.fixture
def sit(visit, student):
    def sit(game="war", device=None, **options):
        table = open_game(game, [person(student), computer()], **options)
        page = visit(student.user, **device or {})
        page.goto(table.get_absolute_url())
        expect(page.locator("#asked #answer")).to_be_visible()
        return table, Hand(page, by_touch=bool(device))

    return sit


def stars_shown(page):
    return tuple(map(int, page.locator("[data-stars]").all_inner_texts()))


@pytest.mark.parametrize(
    ("game", "skill", "device"), [("war", "mixed-numbers", PHONE), ("salute", "signed-sums", None)]
)
def test_a_game_by_touch_alone_or_by_keyboard_alone(sit, game, skill, device):
    table, hand = sit(game, device, skill=skill, rounds=4)
    hand.page.locator(".held label:visible").last.tap() if device else hand.page.keyboard.press(
        "ArrowLeft"
    )
    hand.play(1)
    hand.miss()
    hand.do_the_parts()
    hand.play(3)

    expect(hand.page.locator(".standings")).to_be_visible()
    view = view_of(table, 0)
    assert [(play.card, play.right) for play in view.plays] == [
        (2, True),
        (0, False),
        (1, True),
        (3, True),
    ]
    assert table.seating[0].score == 75


def test_without_a_network_it_plays_on_and_each_answer_arrives_once(sit):
    table, hand = sit(skill="times-6-9")
    page = hand.page
    page.context.set_offline(True)
    hand.play(7)
    hand.enter("987")
    hand.play(2)
    foreseen = stars_shown(page)
    assert not Answer.objects.exists()

    page.context.set_offline(False)
    page.reload()
    wait_for(lambda: Answer.objects.count() == 10)
    assert list(Answer.objects.order_by("number").values_list("correct", flat=True)) == [
        *[True] * 7,
        *(False, True, True),
    ]
    assert view_of(table, 0).stars == foreseen


@pytest.mark.parametrize(
    "button", ["live_class:pause", "live_class:sign-out", "live_class:end-table", "tables:end"]
)
def test_answers_that_the_page_holds_arrive_before_the_teacher_stops_play(
    sit, teacher, school_class, button, monkeypatch
):
    table, hand = sit()
    expect(hand.page.locator("#live")).to_have_attribute("data-live-transport", "stream")
    hand.play(3)
    assert not Answer.objects.exists()
    monkeypatch.setattr("games.tables.presence._SECONDS_TO_SEND", 3)  # for a busy machine
    client_for(teacher).post(
        reverse(button, args=[table.pk if "end" in button else school_class.pk])
    )
    assert Answer.objects.count() == 3


def test_an_answer_given_while_they_are_called_in_is_not_held_back(sit):
    table, hand = sit()
    hand.page.clock.set_fixed_time(hand.page.evaluate("Date.now()") / 1000)  # for a busy machine
    hand.page.reload()
    expect(hand.page.locator("#live")).to_have_attribute("data-live-transport", "stream")
    hand.play(1)
    live.touch(table.seating[0].topic)
    wait_for(lambda: Answer.objects.count() == 1)
    hand.play(1)
    wait_for(lambda: Answer.objects.count() == 2)


def test_a_page_without_a_stream_holds_no_answer_back(sit):
    _table, hand = sit()
    hand.page.route("**/live/stream*", lambda route: route.abort())
    hand.page.reload()
    expect(hand.page.locator("#live")).to_have_attribute("data-live-transport", "polling")
    hand.play(1)
    wait_for(lambda: hand.page.evaluate("true") and Answer.objects.count() == 1)


def test_thinking_is_timed_on_the_device(visit, student):
    table = open_game("war", [person(student), computer()], rounds=3)
    page = visit(student.user)
    page.clock.install()
    page.goto(table.get_absolute_url())
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    hand = Hand(page)
    hand.play(1)
    for seconds in (2, 7):
        page.clock.run_for(1000 * seconds)
        hand.play(1)
    wait_for(lambda: Answer.objects.count() == 3)
    assert [answer.thought_ms for answer in Answer.objects.order_by("number")[1:]] == [2000, 7000]


def test_two_classmates_play_at_their_own_pace(visit, student, classmate):
    table = open_game("war", [person(student), person(classmate)], rounds=3)
    ada, ben = (Hand(visit(child.user)) for child in (student, classmate))
    for hand in (ada, ben):
        hand.page.goto(table.get_absolute_url())
    ada.play(3)
    expect(ada.page.locator("#prompt")).to_contain_text("Waiting for Ben")
    ben.play(3)

    for hand in (ada, ben):
        expect(hand.page.locator(".standings")).to_be_visible()
    assert stars_shown(ada.page) == view_of(table, 0).stars


def test_the_page_judges_as_the_server_does_or_leaves_it_to_the_server(sit):
    _table, hand = sit()
    rng, cases = Random(1), []
    for problem in (draw(key, 3, rng) for key in SKILLS for _draw in range(4)):
        value, answer = problem.value, problem.answer
        top, bottom = value.as_integer_ratio()
        typings = [
            answer,
            f"0{answer}",
            f"{answer}0",
            f"{answer} ",
            str(value),
            f"{2 * top}/{2 * bottom}",
        ]
        typings += [
            f"{float(value):.2f}",
            f"{float(value):.1f}",
            str(value + 1),
            "1 1/4",
            "1/0",
            "-",
        ]
        cases += [(text, answer, judged_by_server(problem, text)) for text in typings]

    judge = """async (cases) => {
        const script = document.querySelector("[src$='table.js']").src;
        const { judge } = await import(new URL("numbers.js", script));
        return JSON.parse(cases).map(([typed, answer]) => judge(typed, answer) ?? null);
    }"""
    verdicts = hand.page.evaluate(judge, json.dumps(cases))
    assert [
        case for case, own in zip(cases, verdicts, strict=True) if own not in (None, case[2])
    ] == []
    assert None not in verdicts[::12]


def judged_by_server(problem, text):
    try:
        return load_number(resolve_problem(PlayProblem(0, text), problem).meaning) == problem.value
    except Refusal:
        return "refused"
