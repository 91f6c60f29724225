from urllib.parse import urlsplit

import pytest
from django.urls import reverse

from classroom.integrations.lti.courier import Courier
from classroom.integrations.lti.models import Learner
from classroom.people import enrollment
from classroom.people.models import Student
from tests.cast import make_class, make_student
from tests.classroom.assignments.making import record_game
from tests.classroom.integrations.lti.making import launch
from tests.classroom.rosters.desk import Desk


class RosterPage(Desk):
    def __init__(self, teacher, course):
        super().__init__(teacher, course.school_class)
        self.url = reverse("lti:roster", args=[course.school_class_id])
        self.page = self.client.get(self.url, follow=True)


def accounts():
    return {learner.subject: learner.student for learner in Learner.objects.all()}


@pytest.mark.parametrize("link", ['<{}>; rel="next"', "<x>; rel=first, <{}>; a=b; rel=next"])
def test_every_page_comes_over_and_children_already_here_are_matched(
    peer, course, teacher, student, classmate, school_class, link
):
    peer.next_link = link
    renamed = make_student(school_class, "Cleo", "Before", sis_id="33")
    peer.add_learner("cleo", "Cleo", "After", lis_person_sourcedid="33", email="c@school.example")
    peer.add_learner("dev", "Dev", status="Active")
    peer.add_learner("gone", "Gone", status="Inactive")
    page = RosterPage(teacher, course)
    assert "Who has left Room 1? Ben Sample" in page.says
    assert not accounts()

    page.confirm()
    RosterPage(teacher, course).confirm()

    dev = school_class.students.get(given_name="Dev")
    assert accounts() == {"ada": student, "cleo": renamed, "dev": dev}
    assert school_class.students.count() == 4
    renamed.refresh_from_db()
    assert (renamed.family_name, renamed.email) == ("Before", "c@school.example")


def test_the_teacher_puts_a_wrong_match_right(client, peer, course, teacher, student, classmate):
    launch(client, peer, "ada")
    peer.add_learner("ben", "Benjamin")
    page = RosterPage(teacher, course)
    assert "chosen twice" in page.press_import({"Benjamin Sample": "Ada Sample"}).says

    page.confirm({"Ada Sample": "Ben Sample"})

    assert accounts() == {"ada": classmate, "ben": student}
    assert client.get("/home/").url == "/"


def test_a_child_who_came_in_while_the_page_was_open_gets_no_twin(client, peer, course, teacher):
    page = RosterPage(teacher, course)
    launch(client, peer, "ada")
    assert "have changed since that preview" in page.press_import().says
    page.confirm()
    assert course.school_class.students.count() == 1


def test_a_child_who_has_moved_is_left_where_they_are(
    client, peer, course, teacher, other_teacher, student, classmate
):
    launch(client, peer, "ada")
    peer.add_learner("ben", "Ben")
    enrollment.move_all([student, classmate], make_class(other_teacher, "Room 9"))
    page = RosterPage(teacher, course)
    assert [len(line.options) for line in page.page.context["elsewhere"]] == [1]

    page.confirm()

    assert accounts() == {"ada": student}
    assert not course.school_class.students.exists()


def test_a_platform_that_shares_no_names_is_explained(peer, course, teacher):
    peer.add_learner("ada", None, None)
    assert "1 student came without a name" in RosterPage(teacher, course).says


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"outage": 503}, "answered with HTTP 503"),
        ({"outage": "hang up"}, "did not answer"),
        ({"outage": 200}, "is not LTI 1.3"),
        ({"tool_keys": []}, "would not give Cardinal access"),
        ({"next_link": "</members>; rel=next"}, "does not end"),
    ],
)
def test_a_roster_that_does_not_come_says_why(peer, course, teacher, monkeypatch, fault, cause):
    monkeypatch.setattr("classroom.integrations.lti.connection._MOST_PAGES", 3)
    peer.add_learner("ben", "Ben")
    vars(peer).update(fault)
    assert cause in RosterPage(teacher, course).says


def test_a_failure_names_the_host_that_failed(peer, course, teacher):
    """Canvas gives tokens from one host and rosters from another."""
    course.members_url = course.members_url.replace("localhost", "127.0.0.1")
    course.save()
    RosterPage(teacher, course)  # The token is kept, so only the roster is asked for again.
    peer.outage = "hang up"
    assert (
        f"{urlsplit(course.members_url).netloc} did not answer" in RosterPage(teacher, course).says
    )


def test_the_token_does_not_follow_a_list_to_another_host(peer, course, teacher):
    peer.add_learner("ben", "Ben")
    peer.next_link = f"<{peer.url.replace('localhost', '127.0.0.1')}/members>; rel=next"
    assert "goes on at another host" in RosterPage(teacher, course).says
    assert peer.requests.count("members") == 1


def test_a_wrong_match_leaves_nothing_behind(client, peer, course, teacher, student, assignment):
    peer.add_learner("ada", "Ada", email="ada@school.example")
    record_game(assignment, student, 80)
    launch(client, peer, "ada", 0)
    Courier().do_round()
    assert peer.gradebook() == {"ada": 80}
    peer.scores.clear()

    RosterPage(teacher, course).confirm({"Ada Sample": "A different child"})
    Courier().do_round()

    assert peer.gradebook() == {"ada": None}
    assert Student.objects.get(email="ada@school.example") == accounts()["ada"] != student


def test_a_child_left_in_last_years_class_can_start_afresh(client, peer, course, teacher, student):
    launch(client, peer, "ada")
    enrollment.move(student, last_year := make_class(teacher, "Room 9"))
    last_year.archive()
    RosterPage(teacher, course).confirm({"Ada Sample": "A different child"})
    assert accounts()["ada"].school_class == course.school_class


@pytest.mark.parametrize("first", ["platform", "school"])
def test_the_platform_s_id_and_the_school_s_are_both_kept(peer, course, teacher, first):
    peer.add_learner("ada", "Ada", lis_person_sourcedid="lms-77")
    school = Desk(teacher, course.school_class)
    for source in (first, "platform", "school", "platform", "school"):
        if source == "school":
            school.load("Name,ID\nAda Sample,4001")
        else:
            RosterPage(teacher, course).confirm()
    assert (Student.objects.get().sis_id, len(accounts())) == ("4001", 1)


def test_a_child_who_is_moved_on_the_platform_first(client, peer, course, teacher):
    ada = make_student(make_class(teacher, "Room 9"), "Ada")
    assert "seems to be in another class" in launch(client, peer, "ada").text
    page = RosterPage(teacher, course)
    assert page.questions == ["Ada Sample"]
    page.confirm({"Ada Sample": "move them here"})
    assert (
        accounts() == {"ada": Student.objects.get(school_class=course.school_class)} == {"ada": ada}
    )


def test_an_account_that_is_no_child_s_can_be_left_out(peer, course, teacher):
    assert RosterPage(teacher, course).confirm({"Ada Sample": "Skip this row"}) == []
