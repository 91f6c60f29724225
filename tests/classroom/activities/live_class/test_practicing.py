from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from tests.cast import client_for, make_student, substitute_link
from tests.classroom.activities.live_class.classes import sign_in
from tests.classroom.practice.days import answer_on, put_at
from tests.classroom.practice.making import turn_on
from tests.reading import words


def test_the_board_shows_who_is_practicing_done_and_stuck(teacher, school_class):
    client, url = client_for(teacher), reverse("live_class:board", args=[school_class.pk])
    children = [make_student(school_class, name) for name in ("Al", "Bo", "Cy", "Di", "Ed")]
    assert not client.get(url).context["room"].practice
    turn_on(school_class)
    sign_in(*children)
    today, now = school_class.today, timezone.now()
    for child in children:
        put_at(child, "division", today - timedelta(2))
    busy, done, stuck, gone, yesterdays = children
    answer_on(busy, today, right=13, began_at=now - timedelta(minutes=2))
    answer_on(done, today, began_at=now - timedelta(hours=1))
    answer_on(stuck, today, right=0, missing=["7 × 8"] * 10, began_at=now - timedelta(minutes=2))
    answer_on(gone, today, right=5, began_at=now - timedelta(hours=1))
    answer_on(yesterdays, today - timedelta(1))

    page = client.get(url)
    room = page.context["room"]
    states = [child.practice.state for child in room.children]
    assert states == ["practicing", "done", "stuck", "stopped", "waiting"]
    assert "Practicing Division facts, 1 of 3 min" in words(page)
    assert "1 practicing 1 done 1 stuck 1 stopped early 1 not started" in words(page)
    assert [(need.student, need.reasons) for need in room.needs] == [
        (stuck, ["Missing most answers in daily practice"])
    ]

    client.post(substitute_link(school_class).get_absolute_url())
    for_substitute = words(client.get(url))
    assert "1 practicing 1 done 1 stuck" in for_substitute
    assert "Division facts" not in for_substitute
