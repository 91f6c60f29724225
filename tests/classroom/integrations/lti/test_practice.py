from classroom.integrations.lti.courier import Courier
from classroom.people import enrollment
from classroom.practice.models import PracticePlan
from games import live
from tests.cast import make_class
from tests.classroom.integrations.lti.making import hidden, launch
from tests.classroom.integrations.lti.peer import LINKING
from tests.classroom.practice.making import turn_on


def test_practice_is_offered_while_it_is_on(client, peer, course, school_class):
    assert 'value="daily-practice"' not in launch(client, peer, "teacher", "choose").text
    turn_on(school_class)
    page = launch(client, peer, "teacher", "choose")
    chosen = {"ticket": hidden(page, "ticket"), "activity": hidden(page, "activity")}
    reply = peer.from_the_tool(hidden(client.post("/lti/choose/", chosen), "JWT"), peer.url)
    [item] = reply[f"{LINKING}content_items"]
    assert (item["title"], item["custom"]) == ("Daily practice", {"activity": "daily-practice"})


def test_its_link_begins_the_childs_day(client, peer, course, student, school_class):
    turn_on(school_class)
    link = peer.add_link("daily-practice")
    assert launch(client, peer, "ada", link).url.startswith(("/practice/questions/", "/tables/"))
    assert student.practice_days.exists()

    PracticePlan.objects.update(is_on=False)
    assert "turned practice off" in client.get(launch(client, peer, "ada", link).url).text


def test_days_done_against_the_goal_go_back(client, peer, course, student, school_class, teacher):
    turn_on(school_class, days_a_week=7)
    launch(client, peer, "ada", peer.add_link("daily-practice"))
    courier = Courier()
    courier.do_round()
    student.practice_days.update(is_done=True)
    live.touch(school_class.activity_topic)
    courier.do_round()
    enrollment.move(student, make_class(teacher, "Room 9"))
    courier.do_round()
    sent = [(score["scoreGiven"], score["comment"]) for _column, score in peer.scores]
    assert sent == [(100, "Days done: 1 of 1")], "no 0 is sent for a day that is not over"
