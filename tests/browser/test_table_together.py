"""People at one table, each on a device of their own, on the real two-worker server."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from games import live
from games.tables.models import Answer, GameSession, Seat
from games.tables.models.session import IDLE_AFTER
from tests.browser.table_page import TablePage, play_first_and_last_turns
from tests.cast import client_for, make_student
from tests.playing import open_game, person, play_out, play_until
from tests.servers import wait_for


@pytest.fixture
def sit_together(visit, school_class):
    def sit_together(game, count, **options):
        names = ["Ada", "Ben", "Cy", "Dee"][:count]
        children = [make_student(school_class, name) for name in names]
        table = open_game(game, [person(child) for child in children], **options)
        seats = [
            TablePage(visit(child.user), table, number).open()
            for number, child in enumerate(children)
        ]
        for seat in seats:
            expect(seat.page.locator("#live")).to_have_attribute("data-live-transport", "stream")
        return seats

    return sit_together


@pytest.mark.parametrize(
    ("game", "count", "options"),
    [
        ("thirty-eight", 2, {}),
        ("thirty-eight", 2, {"mode": "cooperative", "site_scores": True}),
        ("quad", 3, {}),
        ("beat-the-dealer", 3, {"rounds": 2}),
    ],
    ids=["competitive 38", "cooperative 38", "Quad", "Beat the Dealer"],
)
def test_a_whole_game_between_people(sit_together, game, count, options):
    seats = sit_together(game, count, **options)

    play_first_and_last_turns(*seats)

    for seat in seats:
        expect(seat.page.locator("#live")).to_have_attribute("data-live-transport", "stream")
        expect(seat.page.locator("#prompt")).to_contain_text(f"Your score: {seat.seat.score:.0f}")
        assert seat.seat.own_turns == seat.table.turns_each


def test_a_table_plays_again_with_one_tap_each(sit_together):
    seats = sit_together("beat-the-dealer", 2, rounds=1)
    play_out(seats[0].table)

    seats[0].press("#again")
    expect(seats[0].page.locator("#prompt")).to_contain_text("Waiting for more players")
    seats[1].press("#again")

    rematch = GameSession.objects.get(rematch_of=seats[0].table)
    for seat in seats:
        expect(seat.page).to_have_url(re.compile(f"{rematch.get_absolute_url()}$"))
        expect(seat.page.locator("#take-card")).to_be_visible()


def test_the_others_watch_a_calculation_being_built(sit_together):
    seats = sit_together("quad", 2, joker_value=1)
    player, watcher = sorted(seats, key=lambda seat: not seat.seat.awaited)
    player.send("#deal")
    first, second = player.view.table[:2]

    player.step(first.code, "+", second.code, 99)
    player.answer(first.value + second.value)

    expect(watcher.page.get_by_label("Steps so far")).to_have_text(
        f"{first.value} + {second.value} = {first.value + second.value}"
    )
    expect(watcher.page.locator("#game")).not_to_contain_text("99")


@pytest.mark.parametrize("field", ["#answer", "#typed"])
def test_another_players_move_wipes_nothing(sit_together, field):
    ada, ben = sit_together("beat-the-dealer", 2)
    first, second = ada.view.hand
    ada.choose_step(first.code, "-", second.code)
    if field == "#typed":
        ada.press("#type-instead")
    ada.page.keyboard.type("1")

    while ben.seat.awaited:
        ben.make_best_move()

    expect(ada.page.locator(".seat.awaited")).to_have_count(1)
    ada.page.keyboard.type("2")
    expect(ada.page.locator(field)).to_have_value("12")
    expect(ada.page.locator(".slots")).to_have_text(f"{first.value}−{second.value}")


@pytest.mark.parametrize(
    ("key", "left"), [("[data-key='2']", "12"), ("#keypad button:not([data-key])", "")]
)
def test_a_key_tapped_as_a_partners_move_arrives_counts(sit_together, key, left):
    ada, ben = sit_together("beat-the-dealer", 2)
    first, second = ada.view.hand
    ada.choose_step(first.code, "+", second.code)
    ada.press("[data-key='1']")
    ada.page.evaluate(
        """key => {
          const tap = () => document.querySelector(key).click();
          live.addEventListener("htmx:afterSwap", () => setTimeout(tap), { once: true });
        }""",
        key,
    )

    while ben.seat.awaited:
        ben.make_best_move()

    expect(ada.page.locator(".seat.awaited")).to_have_count(1)
    expect(ada.page.locator("#live.htmx-settling")).to_have_count(0)
    expect(ada.page.locator("#answer")).to_have_value(left)


def test_a_pause_hides_the_work_and_gives_it_back(sit_together, school_class, teacher):
    ada, _ben = sit_together("beat-the-dealer", 2)
    first, second = ada.view.hand
    ada.choose_step(first.code, "+", second.code)
    ada.page.keyboard.type("1")

    client_for(teacher).post(reverse("live_class:pause", args=[school_class.pk]))
    expect(ada.page.locator("#answer")).to_have_count(0)
    client_for(teacher).post(reverse("live_class:resume", args=[school_class.pk]))

    expect(ada.page.get_by_label(f"{first.value} + {second.value} =")).to_have_value("1")


def test_work_survives_a_dropped_connection_and_counts_once(sit_together):
    ada, _ben = sit_together("beat-the-dealer", 2)
    page = ada.page
    first, second = ada.view.hand
    ada.choose_step(first.code, "+", second.code)
    page.keyboard.type(str(first.value + second.value))

    page.context.set_offline(True)
    ada.press("#check")
    expect(page.locator("#live-notice")).to_contain_text("No connection")
    expect(page.locator("#answer")).to_have_value(str(first.value + second.value))
    assert not Answer.objects.exists()
    page.context.set_offline(False)

    expect(page.locator("#finish")).to_be_visible()
    expect(page.locator("#live-notice")).to_be_empty()
    assert (Answer.objects.count(), ada.seat.move_count) == (1, 1)


def test_a_move_whose_reply_is_lost_counts_once(sit_together):
    ada, _ben = sit_together("beat-the-dealer", 2)
    ada.page.route("**/move/", lambda route: (route.fetch(), route.abort()), times=1)

    with ada.page.expect_response("**/move/") as repeat:
        ada.press("#take-card")

    assert "That move is already saved." in repeat.value.text()
    expect(ada.page.locator("button[data-piece]")).to_have_count(3)
    assert ada.seat.move_count == 1


def test_a_double_tap_plays_one_card(sit_together):
    ada, _ben = sit_together("thirty-eight", 2, mode="cooperative")
    play_until(ada.table, lambda table: ada.view.round_number == 6 and ada.view.phase == "play")
    count, card = ada.seat.move_count, ada.view.hand[0]

    ada.page.dblclick(f"button#piece-{card.code}")
    expect(ada.page.locator("#prompt")).to_contain_text("Waiting for Ben")
    ada.page.reload()

    expect(ada.page.locator(f"#piece-{card.code}")).to_be_visible()
    assert ada.seat.move_count == count + 1


def test_the_dealer_closes_the_tab_and_comes_back(sit_together):
    seats = sit_together("beat-the-dealer", 2)
    dealer, other = sorted(seats, key=lambda seat: seat.seat_number != seats[0].view.dealer)
    dealers_seat = Seat.objects.filter(pk=dealer.seat.pk)

    # A page says that it is there soon after it loads. That must not cross with its goodbye.
    with dealer.page.expect_response("**/working/"):
        dealer.page.reload()
    dealer.page.goto("about:blank")
    while other.seat.awaited:
        other.make_best_move()
    assert wait_for(lambda: dealers_seat.get().left_at)
    # As if all but the last second of the wait had passed.
    dealers_seat.update(active_at=timezone.now() - IDLE_AFTER + timedelta(seconds=1))
    other.page.reload()
    other.page.get_by_role("button", name="Let the computer play for").click()

    expect(other.page.get_by_text("Computer stand-in")).to_be_visible()
    other.send("#deal")
    dealer.open()
    dealer.page.get_by_role("button", name="I’m back!").click()
    expect(other.page.get_by_text("Computer stand-in")).to_have_count(0)
    assert (dealer.seat.turn_count, dealer.seat.own_turns, dealer.seat.answers_asked) == (2, 0, 0)


def test_a_child_who_walks_away_from_a_waiting_table_is_known_to_have_left(visit, student):
    table = open_game("quad", [person(student), Seat(kind=Seat.Kind.OPEN)])
    page = visit(student.user)
    page.add_init_script("navigator.sendBeacon = (url) => (localStorage.reported = url);")
    TablePage(page, table).open()

    page.goto(reverse("assignments:home"))

    assert page.evaluate("localStorage.reported") == reverse("tables:away", args=[table.pk])


def test_a_pause_takes_away_the_reminder_to_tap(visit, student, classmate, teacher):
    table = open_game("beat-the-dealer", [person(student), person(classmate)])
    page = visit(student.user)
    page.clock.install()
    TablePage(page, table).open()
    page.clock.fast_forward("00:03")
    page.clock.fast_forward("01:00")
    expect(page.locator("#still-here")).to_be_visible()

    client_for(teacher).post(reverse("live_class:pause", args=[student.school_class_id]))

    expect(page.locator("#prompt")).to_contain_text("Games are paused.")
    expect(page.locator("#still-here")).to_be_hidden()


def test_a_partners_move_arrives_without_a_fetch(sit_together):
    seats = sit_together("quad", 2, joker_value=1)
    player, watcher = sorted(seats, key=lambda seat: not seat.seat.awaited)
    wait_for(lambda: player.seat.is_present and watcher.seat.is_present)
    latest = live.revision([watcher.seat.topic, watcher.seat.player.student.school_class.topic])
    expect(watcher.page.locator("#game")).to_have_attribute("data-revision", str(latest))
    watcher.page.route(re.compile(r"since="), lambda route: None)  # Never answered.

    player.send("#deal")

    expect(watcher.page.locator(".piece")).to_have_count(4)
