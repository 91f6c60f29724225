from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.activities.talks.models import NumberTalk
from games.engine.difficulty import difficulty_of
from games.engine.moves import Deal, Pass
from games.tables.models import Turn
from tests import playing
from tests.classroom.activities.talks.talking import projector, send, talk_table
from tests.reading import mentions


def start_page(desk, school_class):
    return desk.get(reverse("talks:start", args=[school_class.pk]))


def passed_turn(student, deal=([3, 6, 2, 7], 8)):
    table = playing.open_game("quad", [playing.person(student)], deal=deal, arithmetic="whole")
    playing.move(table, 0, Pass())
    return Turn.objects.get(seat__table=table)


def test_each_child_who_is_here_is_called_to_a_table_of_their_own(
    desk, school_class, children, student
):
    response = send(desk, school_class, cards="a, 6 q 7", target=14)

    assert response.url == reverse("talks:lead", args=[school_class.pk])
    for child in children:
        table = talk_table(child)
        view = playing.view_of(table, 0)
        assert ([card.value for card in view.table], view.target) == ([1, 6, 12, 7], 14)
        assert (len(table.seating), view.workspace.can_hint) == (1, False)
        child.refresh_from_db()
        assert child.called_to == table
    assert not student.user.seats.exists()


@pytest.mark.parametrize("game", ["quad", "beat-the-dealer"])
def test_a_random_deal_has_the_chosen_difficulty(desk, school_class, game):
    send(desk, school_class, source="random", game=game, arithmetic="whole", difficulty="hard")
    talk = NumberTalk.objects.get()
    assert (talk.game, difficulty_of(talk.cards, talk.target, talk.deal.arithmetic)) == (
        game,
        "hard",
    )


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"cards": "3 6 x"}, "“x” is not a card"),
        ({"cards": "3627"}, "“3627” is not a card"),
        ({"cards": "3 <b>"}, "“&lt;b&gt;” is not a card"),
        ({"cards": "8"}, "from two to five cards"),
        ({"cards": "1 2 3 4 5 6"}, "from two to five cards"),
        ({"cards": "2 4 6", "target": 7}, "cannot make 7"),
        ({"cards": "5 5 5 5 5", "game": "beat-the-dealer"}, "not have enough of those cards"),
        ({"target": 27}, "less than or equal to 26"),
        ({"game": "thirty-eight"}, "Select a valid choice"),
        ({"source": "hard", "turn": 0}, "no longer on offer"),
    ],
)
def test_a_bad_deal_is_explained_and_not_sent(desk, school_class, fields, message):
    assert message in send(desk, school_class, **fields).text
    assert not NumberTalk.objects.exists()


def test_a_hard_turn_is_offered_once_and_sent_without_a_name(
    desk, school_class, student, classmate
):
    passed_turn(classmate)
    turn = passed_turn(student)
    page = start_page(desk, school_class)
    assert [offered for _deal, offered, _words in page.context["hard_deals"]] == [turn]

    send(desk, school_class, source="hard", turn=turn.pk)
    talk = NumberTalk.objects.get()
    assert (talk.cards, talk.target, talk.deal.arithmetic) == ([3, 6, 2, 7], 8, "whole")
    assert not mentions(page.text + projector(desk, school_class), "Ada")


def test_a_hard_quad_turn_is_sent_without_its_leftovers(desk, school_class, student, classmate):
    seats = [playing.person(student), playing.person(classmate)]
    table = playing.open_game("quad", seats, joker_value=1, arithmetic="whole")
    for _turn in range(2):
        (seat,) = playing.view_of(table, 0).waiting_on
        playing.move(table, seat, Deal())
        playing.move(table, seat, Pass())
    turn = Turn.objects.latest("pk")

    send(desk, school_class, source="hard", turn=turn.pk)
    assert len(turn.cards) == 9
    assert NumberTalk.objects.get().cards == turn.cards[5:]


def test_other_turns_are_not_offered(desk, school_class, student, outsider):
    theirs, old = passed_turn(outsider), passed_turn(student)
    Turn.objects.filter(pk=old.pk).update(ended_at=timezone.now() - timedelta(days=15))
    passed_turn(student, deal=([13, 13], 5))  # Passing was the best play.
    hinted_on_leftovers = passed_turn(student, deal=([13, 13], 5))
    Turn.objects.filter(pk=hinted_on_leftovers.pk).update(hint_stage=3, mark=0)

    assert start_page(desk, school_class).context["hard_deals"] == []
    assert "no longer on offer" in send(desk, school_class, source="hard", turn=theirs.pk).text
