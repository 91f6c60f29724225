"""Every game's templates, in every state that random play reaches."""

import re
from random import Random

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from games.engine.moves import AskHint, Cut, PickSide, Side, TypeCalculation
from games.engine.registry import GAMES
from games.engine.solver import helpful_cards
from games.engine.storage import to_data
from games.tables.host import Access
from games.tables.models import GameSession, Seat
from games.tables.replay import story
from games.tables.scene import scene
from tests.browser.scenes import SCENES
from tests.cast import client_for
from tests.games.engine.playthroughs import covering_setups, play_through, reshuffle_hidden
from tests.playing import computer, move, open_game, person, play_out, play_until, view_of
from tests.reading import words

from .posting import look

SETUPS = [(game, *setup) for game in GAMES.values() for setup in covering_setups(game)]
STATES_PER_GAME = 6


def draw(game, seats, options, state, number):
    table = GameSession(pk=1, game=game.key, options=to_data(options), status="playing", seed="")
    waiting = game.waiting_on(state)
    table.seating = [Seat(number=n, kind="guest", awaited=n in waiting) for n in range(seats)]
    seat = None if number is None else table.seating[number]
    context = scene(table, state, seat) | {
        "access": Access(leave_url="/"),
        "can_move": bool(seat),
        "acting": number in waiting,
        "csrf_token": "token",
    }
    return render_to_string(context["game_template"], context)


@pytest.mark.parametrize(
    ("game", "seats", "options"), SETUPS, ids=lambda value: getattr(value, "key", "")
)
def test_reshuffling_what_a_seat_cannot_see_leaves_its_html_unchanged(game, seats, options):
    rng = Random(0)
    states = [played.after for played in play_through(game, seats, options, "html")]

    for state in [*rng.sample(states, min(len(states), STATES_PER_GAME)), states[-1]]:
        for number in (rng.randrange(seats), None):
            reshuffled = reshuffle_hidden(game, state, number, rng)
            page = draw(game, seats, options, state, number)
            assert page == draw(game, seats, options, reshuffled, number)
            assert 'id="prompt"' in page


@pytest.mark.parametrize("name", SCENES)
def test_the_seed_never_reaches_a_browser(name, student, classmate, teacher):
    table = SCENES[name](student, classmate)

    for viewer in (student, teacher):
        page = client_for(viewer).get(table.get_absolute_url())
        assert page.status_code == 200
        assert table.seed not in page.text


def test_38_gives_no_result_away(student, classmate):
    table = SCENES["thirty_eight_difference"](student, classmate)
    view = view_of(table, 0)

    page = look(client_for(student), table)

    assert table.position.total > view.total
    assert f"Total {view.total} " in words(page)
    assert f'id="track-fill" width="{view.total}"' in page.text


def test_an_equal_cut_is_shown_before_it_is_done_again(student):
    def cut(seed):
        table = open_game("thirty-eight", [person(student), computer()], seed=f"seed {seed}")
        move(table, 0, Cut())
        return table

    table = next(table for table in map(cut, range(100)) if view_of(table, 0).tied_cut)

    page = look(client_for(student), table).text
    assert all(f"#{card.code}" in page for card in view_of(table, 0).tied_cut)


def test_a_team_that_loses_38_is_not_told_that_it_was_luck(student):
    def played(seed):
        seats = [person(student), computer()]
        options = {"mode": "cooperative", "site_scores": True}
        table = open_game("thirty-eight", seats, seed=f"seed {seed}", **options)
        move(table, 0, PickSide(Side.OVER))
        return play_out(table)

    lost = next(table for table in map(played, range(20)) if table.seating[0].outcome == "lost")

    said = words(look(client_for(student), lost))
    assert "Good teamwork!" in said
    assert "luck" not in said


def test_only_a_first_game_teaches_itself(student, classmate):
    tip = "The closest to the target wins."
    first = SCENES["dealer_build"](student, classmate)
    assert tip in words(look(client_for(student), first))

    play_out(first)
    assert tip not in words(look(client_for(student), SCENES["dealer_build"](student, classmate)))


def test_a_card_that_matches_the_target_does_not_interrupt_a_calculation(student):
    client = client_for(student)
    table = open_game("quad", [person(student)], deal=([8, 6, 2, 7], 8))
    move(table, 0, TypeCalculation("7-6=1"))

    building = look(client, table)
    assert "Tap another card." in words(building)
    assert 'data-newest="r1"' in building.text
    assert 'value="finish" data-next' not in building.text

    move(table, 0, TypeCalculation("6+2=8"))
    assert 'value="finish" data-next' in look(client, table).text


def test_a_hint_says_when_its_steps_need_an_undo(student):
    client = client_for(student)
    table = open_game("quad", [person(student)], deal=([3, 6, 2, 7], 8))
    move(table, 0, AskHint())
    move(table, 0, AskHint())
    assert "Undo your steps first." not in words(look(client, table))

    move(table, 0, TypeCalculation("2-7=-5"))
    assert "Undo your steps first. Start with" in words(look(client, table))


def test_one_expression_that_misses_the_target_is_to_be_undone(student):
    table = open_game("quad", [person(student)], deal=([3, 6, 2, 7], 8), one_expression=True)
    move(table, 0, TypeCalculation("6+7=13"))

    assert "That is not 8. Tap Undo" in words(look(client_for(student), table))


def test_an_unchanged_table_is_not_sent_again(student, classmate):
    table = SCENES["dealer_build"](student, classmate)
    client = client_for(student)
    shown = look(client, table).context["feed"].revision

    assert look(client, table, since=shown).status_code == 204
    move(table, 0, AskHint())
    assert look(client, table, since=shown).status_code == 200


def test_the_odds_come_only_after_the_hand_is_finished(student, classmate):
    client = client_for(student)
    building = SCENES["dealer_build"](student, classmate)
    assert client.get(reverse("tables:odds", args=[building.pk])).status_code == 404

    table = SCENES["dealer_reveal"](student, classmate)
    view = view_of(table, 0)
    hand = [card.value for card in view.hand]
    helpful = helpful_cards(hand, view.unseen, view.target, view.options.arithmetic)
    response = client.get(reverse("tables:odds", args=[table.pk]))
    assert f"{helpful} of the 51 other cards" in words(response)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_explains_itself(client, game):
    assert "Example:" in words(client.get(reverse("tables:help", args=[game])))


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_game_can_be_stepped_through(game, student, classmate, teacher):
    table = open_game(game, [person(student), person(classmate)])
    url = reverse("tables:replay", args=[table.pk])
    assert client_for(student).get(url).status_code == 404
    assert "Nobody has moved yet." in words(client_for(teacher).get(url))
    count = sum(seat.move_count for seat in play_out(table).seating)

    for viewer in (student, teacher):
        for number in (1, 2, 5, count):
            page = client_for(viewer).get(url, {"move": number})
            assert f"Move {number} of {count}" in words(page)
            assert 'name="kind"' not in page.text


def test_those_who_watch_a_calculation_are_not_shown_its_misses(student, classmate):
    children = [student, classmate]
    table = open_game("quad", [person(child) for child in children], joker_value=1)
    play_until(table, lambda table: view_of(table, 0).workspace)
    (number,) = table.engine.waiting_on(table.position)
    first, second = [piece.value for piece in view_of(table, number).workspace.pieces][:2]
    move(table, number, TypeCalculation(f"{first}+{second}=777"))

    own, watcher = (words(look(client_for(children[n]), table)) for n in (number, 1 - number))
    assert ("777" in own, "777" in watcher) == (True, False)


def test_a_replay_keeps_a_partners_discards_face_down(student, classmate, teacher):
    table = open_game("thirty-eight", [person(student), person(classmate)], site_scores=True)
    url = reverse("tables:replay", args=[play_out(table).pk])
    turn = classmate.user.seats.get().turns.get(number=1)
    step = next(n for n, line in enumerate(story(table), 1) if line.ends_turn and line.seat.number)
    played, cards = f"Ben: Played {turn.played[0]}", ", ".join(map(str, turn.cards))

    def told(viewer):
        return words(client_for(viewer).get(url, {"move": step}))

    assert f"{played}." in told(student)
    assert not re.search(r"Ben:? Played \d+ from", told(student))
    assert f"{played} from {cards}." in told(classmate)
    assert f"{played} from {cards}." in told(teacher)


def test_no_robot_is_number_zero():
    names = [Seat(kind=Seat.Kind.COMPUTER, number=number).name for number in range(3)]
    assert names == ["Robot", "Robot 1", "Robot 2"]


def test_a_replay_keeps_a_miss_from_classmates(student, classmate, teacher):
    table = open_game("beat-the-dealer", [person(student), person(classmate)], rounds=1)
    first, second = (card.value for card in view_of(table, 0).hand)
    move(table, 0, TypeCalculation(f"{first} + {second} = 99"))
    url = reverse("tables:replay", args=[play_out(table).pk])

    assert "Missed" in words(client_for(student).get(url))
    assert "Missed" in words(client_for(teacher).get(url, {"seat": 1}))
    assert "Missed" not in words(client_for(classmate).get(url, {"seat": 0}))
