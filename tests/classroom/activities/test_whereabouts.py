"""The site knows where each child is. Every step here is a request that a page would send."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.activities.live_class.seating import Wishes, seat_everyone
from classroom.assignments import opening
from classroom.assignments.models import Adjustment
from games.tables import play
from games.tables.models import GameSession
from tests import playing
from tests.cast import client_for, make_student
from tests.classroom.activities.lab import labs
from tests.classroom.activities.live_class.classes import table_of, tables_now
from tests.classroom.activities.live_class.test_board import needs, row
from tests.classroom.activities.talks import talking
from tests.classroom.assignments.making import make_assignment
from tests.games.tables.posting import HTMX, look, post
from tests.races import at_once
from tests.reading import words


class Child:
    def __init__(self, school_class, name):
        self.student = make_student(school_class, name)
        self.pk, self.client = self.student.pk, client_for(self.student)

    @property
    def table(self):
        return table_of(self.student)

    def send(self, name, table=None, *args):
        return post(self.client, name, table or self.table, *args)

    def take_next_free_table(self, assignment):
        self.client.post(reverse("live_class:join", args=[assignment.pk]))

    def lands_on(self, url):
        return self.client.get(url, follow=True).request["PATH_INFO"]


@pytest.fixture
def children(school_class):
    return [Child(school_class, name) for name in ("Ada", "Ben", "Cy")]


@pytest.fixture
def assignment(school_class):
    return make_assignment(school_class, opponents="classmates")


@pytest.fixture
def desk(teacher):
    return client_for(teacher)


@pytest.fixture
def board(desk, school_class):
    return lambda: desk.get(reverse("live_class:board", args=[school_class.pk]), headers=HTMX)


def seat(assignment, *children):
    present = [child.pk for child in children]
    seat_everyone(assignment, Wishes(present=present, plan=[present]))
    table = GameSession.objects.filter(seats__player=present[0]).latest("pk")
    for child in children:
        child.client.get(table.get_absolute_url())
    return table


def together(*groups):
    return [{child.pk for child in group} for group in groups]


def test_a_child_who_goes_home_is_not_taken_to_be_at_an_earlier_game(
    children, school_class, board, wait
):
    ada, ben, _cy = children
    ada.client.post(
        reverse("assignments:free-play", args=["quad"]),
        {"preset": "quad-small-numbers", "opponent": "easy"},
    )
    ada.client.post(reverse("people:sign-out"))
    ada.client = client_for(ada.student)
    terms = {"game": "thirty-eight", "options": {}, "opponents": "classmates"}
    table = seat(make_assignment(school_class, **terms), ada, ben)

    ada.send("away", table)
    wait(16)

    assert needs(board()) == [("Ada", "Left the table")]
    assert board().context["room"].tables == [table]
    assert row(board(), ada)[0] == "Left the table"


@pytest.mark.parametrize("count", [1, 2])
def test_children_who_leave_a_table_empty_are_listed_for_a_while(
    children, assignment, board, wait, count
):
    leavers = children[:count]
    table = seat(assignment, *leavers)
    for child in leavers:
        child.send("away", table)
    assert needs(board()) == []

    wait(16)
    assert needs(board()) == [(name, "Left the table") for name in ("Ada", "Ben")[:count]]
    assert not any(need.holds_others_up for need in board().context["room"].needs)

    wait(300)
    assert needs(board()) == []


@pytest.mark.parametrize("then", ["another game", "a new sign-in", "it is closed"])
def test_a_child_who_left_a_table_empty_for_a_reason_is_not_listed(
    children, assignment, school_class, desk, board, wait, then
):
    ada = children[0]
    ada.send("away", seat(assignment, ada))
    if then == "another game":
        ada.client.post(reverse("assignments:start", args=[make_assignment(school_class).pk]))
    elif then == "a new sign-in":
        client_for(ada.student)
    else:
        desk.post(reverse("assignments:close", args=[assignment.pk]))
    wait(16)
    assert needs(board()) == []


def test_sitting_at_one_table_is_leaving_another(children, assignment, school_class, board, wait):
    ada, ben, _cy = children
    shared = seat(assignment, ada, ben)
    ada.client.post(reverse("assignments:start", args=[make_assignment(school_class).pk]))
    wait(16)
    assert needs(board()) == [("Ada", "Left the table")]

    ada.send("working", shared)

    assert (needs(board()), board().context["room"].tables) == ([], [shared])


@pytest.mark.parametrize("how", ["leave", "away", "start"])
def test_two_play_again_together_when_the_first_to_ask_has_gone(children, school_class, how):
    ada, ben, cy = children
    finished = seat(make_assignment(school_class, opponents="classmates", seats=3), *children)
    play.end_table(finished)
    ada.send("again", finished)
    ada.send(how)

    ben.send("again", finished)
    cy.send("again", finished)

    assert {seat.player_id for seat in ben.table.seating} == {ben.pk, cy.pk, None}
    assert not ben.table.seats.filter(kind="computer").exists()


def test_the_next_free_table_may_be_one_that_waits_after_play_again(children, assignment):
    ada, ben, cy = children
    finished = seat(assignment, ada, ben)
    play.end_table(finished)
    ada.send("again", finished)

    cy.take_next_free_table(assignment)
    ben.send("again", finished)

    assert tables_now() == together([ada, cy], [ben])
    assert ben.table.status == "waiting"


@pytest.mark.parametrize("where", ["lobby", "lab"])
def test_a_child_who_steps_away_joins_the_one_who_came_meanwhile(
    children, assignment, school_class, wait, where
):
    def ask(child):
        if where == "lab":
            child.client.post(reverse("lab:predict"), {"side": "over"})
            child.client.post(reverse("lab:start"), {"mode": "cooperative"})
        else:
            child.take_next_free_table(assignment)

    labs.make_lab(school_class)
    ada, ben, _cy = children
    ask(ada)
    first = ada.table
    ada.send("away")
    wait(16)
    ask(ben)
    assert tables_now() == together([ada], [ben])

    ada.send("working")

    assert tables_now() == together([ada, ben])
    assert look(ada.client, first)["HX-Redirect"] == ben.table.get_absolute_url()
    assert ben.table.status == "playing"


def test_two_who_wait_to_play_again_give_their_partners_time(
    children, assignment, school_class, wait
):
    ada, ben, cy = children
    finished = [seat(assignment, ada, ben), seat(assignment, cy, Child(school_class, "Di"))]
    for child, table in zip((ada, cy), finished, strict=True):
        play.end_table(table)
        child.send("again", table)
    ada.send("working")
    assert tables_now() == together([ada], [cy])

    wait(31)
    ada.send("working")

    assert tables_now() == together([ada, cy])


def test_nobody_is_moved_to_another_game_or_in_a_pause(children, assignment, school_class, desk):
    ada, ben, cy = children
    ada.take_next_free_table(assignment)
    ben.take_next_free_table(make_assignment(school_class, opponents="classmates"))
    ada.send("working")
    ada.send("away")
    cy.take_next_free_table(assignment)
    desk.post(reverse("live_class:pause", args=[school_class.pk]))
    ada.send("working")
    assert tables_now() == together([ada], [ben], [cy])


@pytest.mark.django_db(transaction=True)
def test_two_who_find_each_other_at_once_get_one_table(children, assignment):
    pair = children[:2]
    for child in pair:
        seats = opening.seats_for([child.student.user], 2, "easy", others="open")
        opening.open_assigned(assignment, seats)
    asking = [(child, child.table) for child in pair]
    at_once(lambda pair: pair[0].send("working", pair[1]), asking)
    assert tables_now() == together(pair)


def test_the_lobby_drops_the_tile_of_a_child_who_leaves(children, assignment):
    ada, ben, _cy = children
    ada.take_next_free_table(assignment)
    url = reverse("live_class:lobby", args=[assignment.pk])
    before = ben.client.get(url)
    assert "Ada" in words(before)

    ada.send("away")

    after = ben.client.get(url, {"since": before.context["feed"].revision}, headers=HTMX)
    assert after.status_code == 200
    assert "Ada" not in words(after)
    tile = reverse("live_class:join-table", args=[assignment.pk, ada.table.pk])
    assert "Nobody is at that table now." in words(ben.client.post(tile, follow=True))


def test_nobody_needs_help_with_a_closed_game(children, assignment, desk, board, wait):
    ada, ben, _cy = children
    seat(assignment, ada, ben)
    desk.post(reverse("assignments:close", args=[assignment.pk]))
    wait(120)
    assert needs(board()) == []

    tomorrow = timezone.now() + timedelta(days=1)
    Adjustment.objects.create(assignment=assignment, student=ben.student, due_at=tomorrow)
    assert needs(board()) == [("Ben", "Idle for 2 minutes")]


@pytest.mark.parametrize("talks", [1, 2])
def test_after_a_talk_each_child_is_back_where_they_were(
    children, assignment, school_class, desk, wait, talks
):
    ada, ben, cy = children
    at_home = Child(school_class, "Di")
    labs.make_lab(school_class)
    table = seat(assignment, ada, ben)
    playing.play_until(table, lambda table: not table.seats.get(player=ada.pk).awaited)
    game = table.get_absolute_url()
    places = {ada: game, ben: game, cy: reverse("lab:play"), at_home: "/home/"}
    screens = dict(places)
    for _talk in range(talks):
        talking.send(desk, school_class)
        screens = {child: child.lands_on(url) for child, url in screens.items()}
        assert not set(screens.values()) & set(places.values())
        ada.send("away", table)
        ben.send("away", table)
        wait(300)

    talking.end(desk, school_class)

    assert {child: child.lands_on(url) for child, url in screens.items()} == places
    bens_seat = table.seats.get(player=ben.pk)
    wait(80)
    assert "Ben is still working." in words(ada.send("hand-over", table, bens_seat.number))


def test_a_talk_calls_nobody_back_to_a_game_they_had_left(children, assignment, school_class, desk):
    ada, ben, _cy = children
    table = seat(assignment, ada, ben)
    ada.send("away", table)
    talking.send(desk, school_class)
    screen = ada.lands_on("/home/")
    talking.end(desk, school_class)
    assert ada.lands_on(screen) == "/home/"


def test_seating_a_saved_game_again_gives_the_usual_patience(children, assignment, wait):
    ada, ben, _cy = children
    table = seat(assignment, ada, ben)
    ben.send("away")
    wait(600)
    seat(assignment, ada, ben)
    assert not table.seats.get(player=ben.pk).is_idle


@pytest.mark.parametrize("how", ["not me", "new card"])
def test_a_partner_who_is_signed_out_gets_a_stand_in_after_15_seconds(
    children, assignment, desk, wait, how
):
    ada, ben, _cy = children
    table = seat(assignment, ada, ben)
    playing.play_until(table, lambda table: not table.seats.get(player=ada.pk).awaited)
    since = look(ada.client, table).context["feed"].revision

    if how == "not me":
        ben.client.post(reverse("people:sign-out"))
    else:
        desk.post(reverse("people:reset-sign-in", args=[ben.pk]))

    assert "delay:15s" in look(ada.client, table, since=since).text
    wait(16)
    assert "Let the computer play for Ben" in words(look(ada.client, table))


def test_a_talk_gives_a_child_back_to_the_page_that_they_were_on(
    desk, school_class, assignment, children
):
    lobby = reverse("live_class:lobby", args=[assignment.pk])
    talking.send(desk, school_class)
    following = HTMX | {"HX-Current-URL": f"http://testserver{lobby}"}
    table_url = children[0].client.get(lobby, headers=following)["HX-Redirect"]
    children[0].lands_on(table_url)

    talking.end(desk, school_class)

    assert children[0].lands_on(table_url) == lobby


def test_a_child_whom_a_talk_took_has_not_left_the_table(
    desk, board, school_class, assignment, children, wait
):
    seat(assignment, *children[:2])
    talking.send(desk, school_class)
    talking.answer(children[0].student, "6+2=8")
    wait(30)
    assert needs(board()) == []


def test_closing_a_second_tab_has_the_first_say_that_she_is_still_here(assignment, children):
    ada, ben, _cy = children
    seat(assignment, ada, ben)
    shown = look(ada.client, ada.table).context["feed"].revision

    ada.send("away")

    assert "data-away" in look(ada.client, ada.table, since=shown).text
    ada.send("working")
    assert "data-away" not in look(ada.client, ada.table).text


@pytest.mark.parametrize("goes", ["home", "offline"])
def test_a_game_does_not_start_by_waiting_for_a_child_who_has_gone(
    goes, school_class, children, wait
):
    ada, ben, cy = children
    assignment = make_assignment(school_class, preset="quad-add-subtract", opponents="classmates")
    assignment.seats = 3
    assignment.save()
    for child in (ada, ben):
        child.take_next_free_table(assignment)
    ben.send("away") if goes == "home" else wait(60)
    ada.send("working")

    lobby = cy.client.get(reverse("live_class:lobby", args=[assignment.pk])).text
    assert ("Ada" in lobby, "Ben" in lobby) == (True, False)
    cy.take_next_free_table(assignment)
    assert tables_now() == [{ada.pk, cy.pk}]
    assert ada.table.status == "waiting"


def test_a_table_whose_only_child_is_offline_is_not_offered(assignment, children, wait):
    children[0].take_next_free_table(assignment)
    wait(60)
    lobby = children[1].client.get(reverse("live_class:lobby", args=[assignment.pk]))
    assert lobby.context["tables"] == []


def test_the_board_offers_an_assignment_as_soon_as_it_is_made(board, school_class):
    assert "Seat everyone" not in board().text
    assignment = make_assignment(school_class, opponents="classmates")
    assert "Seat everyone" in board().text
    assignment.set_closed_at(timezone.now())
    assert "Seat everyone" not in board().text
