import json
from collections import Counter

import pytest
from django.urls import reverse

from classroom.activities.rally import playing as rally_playing
from classroom.activities.rally.models import Player, Rally
from classroom.activities.rally.race import Race
from classroom.activities.rally.running import end_leftover_hands
from classroom.activities.rally.timetable import SECONDS, Phase
from classroom.assignments import opening
from classroom.learning import storing
from classroom.learning.models import Day
from games.engine.skills import SKILLS
from games.tables.models import Answer, GameSession, Seat
from tests.cast import client_for, make_student, substitute_link
from tests.classroom.activities.live_class.classes import arrive
from tests.classroom.activities.talks import talking
from tests.classroom.practice.making import turn_on
from tests.games.tables.posting import HTMX, look
from tests.playing import view_of
from tests.reading import words

READY, PLAY, VOTE = (SECONDS[phase] for phase in (Phase.READY, Phase.PLAY, Phase.VOTE))
ROUND = PLAY + VOTE + SECONDS[Phase.REVEAL]


class Room:
    def __init__(self, school_class, client):
        self.school_class, self.client = school_class, client

    def press(self, name, **form):
        return self.client.post(reverse(name, args=[self.school_class.pk]), form)

    def see(self, name="rally:projector"):
        return self.client.get(reverse(name, args=[self.school_class.pk]))

    @property
    def race(self):
        rally = Rally.objects.get()
        return Race(rally, rally.moment)

    @property
    def points(self):
        return [side.points for side in self.race.sides]


class Child:
    def __init__(self, student):
        self.student, self.client = student, client_for(student)

    @property
    def table(self):
        mine = GameSession.objects.filter(seats__player=self.student.pk)
        return mine.filter(class_game__purpose="rally").latest("pk")

    def lands_on(self, path="/"):
        return self.client.get(path, follow=True).request["PATH_INFO"]

    def answer(self, cards=1, *, right=True, table=None):
        """In one request, as after a time without network."""
        if self.table.is_over:
            self.client.post(reverse("rally:play"))
        table = table or self.table
        view = view_of(table, 0)
        played = [play.card for play in view.plays]
        moves = [
            {"kind": "problem", "card": card, "answer": text, "spent": 4000}
            for card in [card for card in range(len(view.hand)) if card not in played][:cards]
            for text in ["987"] * (not right) + [view.hand[card].answer]
        ]
        form = {"seat": 0, "count": table.seating[0].move_count, "moves": json.dumps(moves)}
        return self.client.post(reverse("tables:move", args=[table.pk]), form, headers=HTMX)

    def vote(self, call, number=1):
        self.client.post(reverse("rally:vote", args=[number], query={"call": call}))


@pytest.fixture
def room(school_class, teacher):
    turn_on(school_class)
    return Room(school_class, client_for(teacher))


@pytest.fixture
def children(room):
    return [Child(student) for student in arrive(room.school_class, 2)]


def test_one_click_calls_everyone_who_is_signed_in(room, children):
    absent = make_student(room.school_class, "Away")
    room.press("live_class:pause")

    for _twice in range(2):
        assert room.press("rally:start").url == room.see().request["PATH_INFO"]

    assert [child.lands_on() for child in children] == [
        child.table.get_absolute_url() for child in children
    ]
    assert "Every right answer helps" in look(children[0].client, children[0].table).text
    assert GameSession.objects.count() == 2
    assert not Seat.objects.filter(player=absent.pk).exists()


def test_a_slow_child_brings_as_much_as_a_quick_one_and_a_guesser_nothing(room, wait):
    quick, slow, guesser = children = [Child(one) for one in arrive(room.school_class, 3)]
    room.press("rally:start")
    wait(READY)
    for second in range(3, 37, 3):
        wait(3)
        quick.answer()
        guesser.answer(right=second % 12 == 0)
        if second % 12 == 0:
            slow.answer()

    points = [Player.objects.get(student=child.student).points for child in children]
    assert points[1] == pytest.approx(points[0], rel=0.05)
    assert (points[0] >= 12, points[2]) == (True, 0)


def test_answers_that_waited_for_the_network_count_in_full(room, children, wait):
    room.press("rally:start")
    wait(READY + 60)
    children[0].answer(6)
    assert room.points[0] == pytest.approx(20, abs=1)


def test_answers_join_the_record_and_the_day_even_after_the_end(room, children, wait):
    room.press("rally:start")
    wait(READY + 30)
    children[0].answer(2)
    before = room.points[0]
    room.press("rally:end")

    assert children[0].answer(3)["HX-Redirect"] == "/home/"

    day = Day.objects.get(student=children[0].student)
    assert (day.answers, day.seconds_worked, room.points[0]) == (5, 20, before)
    assert len(storing.record_of(children[0].student).lately) == 5


def test_teams_are_even_and_a_latecomer_joins_the_smaller(room):
    arrive(room.school_class, 5)
    room.press("rally:start", teams="")
    late = Child(make_student(room.school_class, "Late"))
    assert late.lands_on() == late.table.get_absolute_url()
    assert Counter(Player.objects.values_list("side", flat=True)) == {0: 3, 1: 3}


def test_a_smaller_team_is_at_no_disadvantage(room, wait):
    children = [Child(student) for student in arrive(room.school_class, 3)]
    room.press("rally:start", teams="")
    wait(READY + 20)
    for child in children:
        child.answer()
    assert room.points[0] == pytest.approx(room.points[1], abs=1)


def test_the_majority_calls_the_card_and_the_prize_goes_to_whoever_was_right(room, wait):
    children = [Child(student) for student in arrive(room.school_class, 3)]
    room.press("rally:start")
    children[0].vote("l")  # too early
    wait(READY + PLAY)
    guess = room.race.sides[0].guess
    assert guess.lower == 0
    right, wrong = "hl" if guess.hidden > guess.shown else "lh"
    assert "turned" not in room.see().text + look(children[0].client, children[0].table).text
    for child, call in zip(children, (right, right, wrong), strict=True):
        child.vote(call)

    wait(VOTE)
    children[0].vote(wrong)  # too late
    assert room.points == [12, 0]

    wait(ROUND - VOTE)
    guess = room.race.sides[0].guess
    children[0].vote("l" if guess.hidden > guess.shown else "h", 2)
    wait(VOTE)
    assert room.points == [12, 4]


def test_a_pause_holds_the_clock(room, children, wait):
    room.press("rally:start")
    wait(READY + 10)
    room.press("live_class:pause")
    wait(600)
    assert "Games are paused" in look(children[0].client, children[0].table).text
    room.press("live_class:resume")
    assert Rally.objects.get().moment.played == pytest.approx(10, abs=5)


def test_it_ends_by_itself_and_gives_everyone_back(room, children, assignment, wait):
    before = opening.start(assignment, children[0].student)
    room.press("rally:start")
    urls = [child.table.get_absolute_url() for child in children]
    for child in children:
        child.lands_on()
    wait(READY + 20)
    children[1].answer()

    wait(3 * ROUND - 19)
    assert str(room.race.winner.cheer) in look(children[1].client, children[1].table).text
    wait(SECONDS[Phase.CHEER])

    landings = [child.lands_on(url) for child, url in zip(children, urls, strict=True)]
    assert landings == [before.get_absolute_url(), "/home/"]
    wait(3600)
    end_leftover_hands()
    assert list(GameSession.objects.filter(finished_at=None)) == [before]


def test_a_second_rally_deals_afresh_and_still_takes_the_firsts_answers(room, children, wait):
    room.press("rally:start")
    first = children[0].table
    room.press("rally:end")
    room.press("rally:start", teams="")
    assert children[0].lands_on(first.get_absolute_url()) == children[0].table.get_absolute_url()
    assert children[0].table != first

    wait(READY + 20)
    children[0].answer(3, table=first)
    assert (Answer.objects.count(), room.points) == (3, [0, 0])


def test_a_child_who_signs_in_during_a_pause_is_called_at_its_end(room, children):
    room.press("rally:start")
    room.press("live_class:pause")
    late = Child(make_student(room.school_class, "Late"))
    room.press("live_class:resume")
    assert late.lands_on() == late.table.get_absolute_url()


def test_a_card_that_nobody_calls_wins_nothing(room, children, wait):
    room.press("rally:start")
    wait(READY + 3 * ROUND)
    assert room.points == [0, 0]


def test_the_projector_says_nothing_of_any_child(room, children, wait):
    room.press("rally:start", teams="")
    wait(READY + 5)
    children[0].answer(right=False)
    for seconds in (0, PLAY, VOTE, 3 * ROUND):
        wait(seconds)
        shown = words(room.see())
        assert "Foxes" in shown
        assert "Child" not in shown
        assert not any(skill.name in shown for skill in SKILLS.values())


def test_a_substitute_can_run_it(room, children, client):
    client.post(substitute_link(room.school_class).get_absolute_url())
    room = Room(room.school_class, client)
    assert "Rally in two teams" in room.see("live_class:board").text
    room.press("rally:start")
    assert "Get ready!" in room.see().text
    room.press("rally:end")
    assert "What shall we talk about?" not in room.see().text


@pytest.mark.parametrize("grade", [None, 6])
def test_with_practice_off_the_hand_suits_the_grade_and_no_day_is_begun(
    grade, school_class, teacher
):
    school_class.grade = grade
    school_class.save()
    (student,) = arrive(school_class, 1)
    Room(school_class, client_for(teacher)).press("rally:start")
    hand = view_of(rally_playing.deal_in(student), 0).hand
    assert (max(SKILLS[problem.skill].grade for problem in hand) >= 3) == bool(grade)
    assert not Day.objects.exists()


def test_what_was_missed_leads_to_a_talk_which_ends_the_rally(room, children, wait):
    room.press("rally:start")
    wait(READY + 20)
    for child in children:
        child.answer(4, right=False)

    things = room.see("rally:missed").context["things"]
    missed = Answer.objects.filter(correct=False)
    assert 0 < len(things) <= 3
    assert len(things[0].misses) == missed.filter(skill=things[0].skill).count()
    room.press("rally:missed", skill=things[0].skill)

    assert room.school_class.talks.get().deal.skill == things[0].talk_skill
    assert not Rally.objects.get().is_running
    assert children[0].lands_on() == talking.talk_table(children[0].student).get_absolute_url()
