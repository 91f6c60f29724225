import html
import re
import time
from datetime import timedelta

import jwt
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.integrations.lti import handshake
from classroom.integrations.lti.models import Course, Learner, Platform
from classroom.people import enrollment
from classroom.people.models import Student, Teacher
from classroom.years.moving_up import NewClass, move_up
from games.tables.models import GameSession
from tests.cast import client_for, make_class, make_student
from tests.classroom.assignments.making import make_assignment
from tests.classroom.integrations.lti.making import (
    answer,
    come_back,
    hidden,
    launch,
    set_out,
    signed_in_as,
)
from tests.classroom.integrations.lti.peer import CORE, GRADES, INSTRUCTOR, LEARNER, key_named

pytestmark = pytest.mark.usefixtures("course")

VOCABULARY = "http://purl.imsglobal.org/vocab/"


def assert_refused(client, response, cause):
    assert response.status_code == 400
    assert cause in response.text
    assert not signed_in_as(client)


def test_a_child_lands_in_their_game_and_comes_back_to_it(client, peer, student, assignment):
    response = launch(client, peer, "ada", 0)
    assert signed_in_as(client) == student.pk
    assert launch(Client(), peer, "ada", 0).url == response.url
    assert response.url == GameSession.objects.get().get_absolute_url()


def test_a_game_with_classmates_leads_to_the_lobby(client, peer, student, school_class):
    together = make_assignment(school_class, opponents="classmates")
    response = launch(client, peer, "ada", peer.add_link(f"assignment-{together.pk}"))
    assert client.get(response.url).resolver_match.view_name == "live_class:lobby"


@pytest.mark.parametrize("change", ["closed", "deleted", "moved", "copied"])
def test_a_link_that_leads_nowhere_ends_at_home(client, peer, student, assignment, teacher, change):
    launch(Client(), peer, "ada")
    elsewhere = make_class(teacher, "Room 9")
    match change:
        case "closed":
            assignment.set_closed_at(timezone.now())
        case "deleted":
            assignment.delete()
        case "moved":
            enrollment.move(student, elsewhere)
        case "copied":
            peer.links[0]["custom"]["activity"] = f"assignment-{make_assignment(elsewhere).pk}"
    response = launch(client, peer, "ada", 0)
    assert "That game is not open now." in client.get(response.url).text
    assert not GameSession.objects.exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"exp": int(time.time()) - 120}, "has expired"),
        ({"exp": None}, "exp"),
        ({"iat": int(time.time()) + 86400}, "from the future"),
        ({"iss": "http://localhost"}, "issuer"),
        ({"aud": "another-tool"}, "Audience"),
        ({"aud": ["cardinal-client", "another-tool"]}, "another tool"),
        ({"azp": "another-tool"}, "another tool"),
        ({"nonce": "another"}, "another request"),
        ({"sub": None}, "sub"),
        ({"sub": "a\0"}, "sub"),
        ({f"{CORE}deployment_id": "deployment"}, "“deployment” is not set up"),
        ({f"{CORE}version": "1.1"}, "version"),
        ({f"{CORE}message_type": "LtiStartProctoring"}, "message_type"),
        ({f"{CORE}resource_link": None}, "no resource link"),
        ({f"{CORE}context": {"id": "course-2"}}, "not linked"),
        ({f"{CORE}roles": LEARNER}, "roles"),
        ({f"{CORE}roles": []}, "own students and teachers"),
        ({f"{CORE}roles": [f"{VOCABULARY}lis/v2/membership#Mentor"]}, "own students"),
        ({f"{CORE}roles": [f"{VOCABULARY}lis/v2/institution/person#Instructor"]}, "own students"),
        ({f"{CORE}roles": [LEARNER, f"{VOCABULARY}lti/system/person#TestUser"]}, "own students"),
    ],
)
def test_a_wrong_launch_gets_in_nowhere(client, peer, student, changes, cause):
    assert_refused(client, launch(client, peer, "ada", changes=changes), cause)
    assert not Learner.objects.exists()
    assert Course.objects.count() == Student.objects.count() == 1


def test_what_the_specification_allows_gets_in(client, peer, student):
    changes = {"aud": [peer.client_id, "another"], "azp": peer.client_id, f"{CORE}custom": []}
    changes |= {"iat": int(time.time()) + 20, f"{CORE}roles": ["Learner"]}
    launch(client, peer, "ada", changes=changes)
    assert signed_in_as(client) == student.pk


@pytest.mark.parametrize(
    ("key", "algorithm"), [("other", "RS256"), (None, "none"), ("s" * 32, "HS256")]
)
def test_a_wrongly_signed_launch_gets_in_nowhere(client, peer, student, key, algorithm):
    state, claims = set_out(client, peer, "ada")
    key = key_named(key) if algorithm == "RS256" else key
    token = jwt.encode(claims, key, algorithm, {"kid": peer.key_name})
    for _again in range(3):
        assert_refused(client, come_back(client, state, token), "could not be checked")
    assert peer.requests.count("keys") == 1


def test_a_launch_works_once_and_only_where_it_began(client, peer, student):
    state, claims = set_out(client, peer, "ada")
    token, copied, stranger = peer.sign(claims), Client(), Client()
    copied.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    assert_refused(stranger, come_back(stranger, state, token), "another browser")
    come_back(client, state, token)
    assert signed_in_as(client) == student.pk
    assert_refused(copied, come_back(copied, state, token), "already been used")
    assert_refused(copied, come_back(copied, set_out(copied, peer, "ada")[0], token), "another req")


def test_a_launch_that_took_too_long_is_refused(client, peer, monkeypatch):
    monkeypatch.setattr(handshake, "LIFETIME", timedelta(seconds=-1))
    assert_refused(client, launch(client, peer, "ada"), "too old")


def test_keys_are_kept_until_the_platform_rotates_them(client, peer, student):
    for peer.key_name in ("first", "first", "other", "other"):
        assert launch(client, peer, "ada").url == "/home/"
    assert peer.requests.count("keys") == 2
    state, claims = set_out(withdrawn := Client(), peer, "ada")
    token = jwt.encode(claims, key_named("first"), "RS256", {"kid": "first"})
    assert_refused(withdrawn, come_back(withdrawn, state, token), "not signed with")


def test_a_platform_that_is_down_is_named_as_the_cause(client, peer):
    peer.outage = 503
    assert_refused(client, launch(client, peer, "ada"), "answered with HTTP 503")


def test_an_unknown_platform_is_sent_nowhere(client, peer):
    for asked in {"iss": "http://localhost"}, {"iss": peer.url, "client_id": "another"}:
        response = client.get("/lti/login/", asked | {"login_hint": "ada", "window": 1})
        assert_refused(client, response, "No one platform is set up")


def test_last_years_course_still_signs_in_a_child_who_moved_up(
    client, peer, student, school_class, teacher
):
    together = make_assignment(school_class, opponents="classmates")
    link = peer.add_link(f"assignment-{together.pk}")
    launch(Client(), peer, "ada")
    move_up(teacher, {school_class: {student: NewClass("Year 4")}})
    assert "That game is not open now." in client.get(launch(client, peer, "ada", link).url).text
    assert signed_in_as(client) == student.pk
    device = client_for(teacher)
    assert "unlink it here" in device.get(launch(device, peer, "teacher", link).url).text


def test_last_years_course_does_not_sign_in_a_leaver(client, peer, student, school_class, teacher):
    launch(Client(), peer, "ada")
    move_up(teacher, {school_class: {student: None}})
    assert_refused(client, launch(client, peer, "ada"), "archived")


def test_an_archived_class_lets_nobody_in(client, peer, school_class):
    school_class.archive()
    assert_refused(client, launch(client, peer, "ada"), "archived")
    assert not Student.objects.exists()


def test_no_launch_makes_or_signs_in_a_teacher(client, peer, student, school_class):
    response = launch(client, peer, "teacher")
    assert client.get(response.url).url.startswith("/teach/sign-in/")

    launch(Client(), peer, "ada")
    launch(client, peer, "ada", changes={f"{CORE}roles": [INSTRUCTOR, LEARNER]})
    assert signed_in_as(client) == student.pk
    response = launch(client, peer, "ada", changes={f"{CORE}roles": [INSTRUCTOR]})
    assert client.get(response.url).url.startswith("/teach/sign-in/")
    assert Teacher.objects.count() == 1


@pytest.mark.parametrize("context", ["course-1", "course-2"])
def test_a_child_at_a_teachers_device_does_not_stay_the_teacher(peer, teacher, student, context):
    client = client_for(teacher)
    launch(client, peer, "ada", changes={f"{CORE}context": {"id": context}})
    assert signed_in_as(client) == (student.pk if context == "course-1" else 0)


def test_a_learner_cannot_add_links(client, peer, assignment):
    assert_refused(client, launch(client, peer, "ada", "choose"), "Only the course’s teachers")


def test_an_instructor_chooses_only_among_the_classs_assignments(
    client, peer, assignment, outsider
):
    theirs = make_assignment(outsider.school_class, title="Theirs")
    page = launch(client, peer, "teacher", "choose")
    assert f"frame-ancestors {peer.url}" in page["Content-Security-Policy"]
    assert "X-Frame-Options" not in page
    ticket = hidden(page, "ticket")

    again = client.post("/lti/choose/", {"ticket": ticket, "activity": f"assignment-{theirs.pk}"})
    assert "Theirs" not in again.text
    assert 'name="JWT"' not in again.text

    for _twice in range(2):
        chosen = {"ticket": ticket, "activity": f"assignment-{assignment.pk}"}
        reply = peer.from_the_tool(hidden(client.post("/lti/choose/", chosen), "JWT"), peer.url)
    assert reply[f"{CORE}message_type"] == "LtiDeepLinkingResponse"
    assert Course.objects.get().columns.get().assignment == assignment


def test_a_course_is_linked_once_and_only_to_ones_own_class(peer, teacher, outsider, other_teacher):
    second, owner = make_class(teacher, "Room 9"), client_for(teacher)
    page = launch(owner, peer, "teacher", changes={f"{CORE}context": {"id": "course-2"}}).url
    for not_free in outsider.school_class, Course.objects.get(context_id="course-1").school_class:
        assert "no longer free" in owner.post(page, {"school_class": not_free.pk}).text

    assert owner.post(page, {"school_class": second.pk}).url.endswith("/roster/")
    late = client_for(other_teacher).post(page, {"school_class": outsider.school_class_id})
    assert "another teacher’s class" in late.text
    assert Course.objects.get(context_id="course-2").school_class == second


def test_an_instructor_is_shown_the_roster_first(client, peer, course, assignment):
    Course.objects.update(members_url="")
    assert launch(client, peer, "teacher", 0).url.endswith("/course/roster/")
    launch(Client(), peer, "ada")
    assert launch(client, peer, "teacher", 0).url == assignment.get_absolute_url()


def test_a_child_new_to_the_course_is_added_once(client, peer, school_class):
    peer.add_learner("cy", "", "", name="Cy de la Sample", lis_person_sourcedid="$Person.sourcedId")
    for _twice in range(2):
        launch(client, peer, "cy")
    child = school_class.students.get()
    assert (child.given_name, child.family_name, child.sis_id) == ("Cy", "de la Sample", "")
    assert signed_in_as(client) == child.pk


def test_a_namesake_does_not_get_the_first_childs_account(client, peer, student):
    launch(Client(), peer, "ada")
    peer.add_learner("ada-2", "Ada")
    assert_refused(client, launch(client, peer, "ada-2"), "may be here already")
    assert Student.objects.get() == student


def test_a_launch_never_guesses_who_a_child_is(client, peer, student, school_class, outsider):
    make_student(school_class, "Ada")
    assert_refused(client, launch(client, peer, "ada"), "may be here already")
    peer.add_learner("nameless", None, None)
    assert_refused(client, launch(client, peer, "nameless"), "shares no names")
    Student.objects.filter(pk=outsider.pk).update(sis_id="7")
    peer.add_learner("zed", "Zed", lis_person_sourcedid="7")
    assert_refused(client, launch(client, peer, "zed"), "in another class")
    assert not Learner.objects.exists()


@pytest.mark.parametrize(
    ("launched_as", "listed_as"),
    [
        pytest.param([LEARNER], [INSTRUCTOR], id="switched role"),
        pytest.param([LEARNER], ["Mentor"], id="not listed as a learner"),
        pytest.param([LEARNER], [LEARNER, INSTRUCTOR], id="listed as both"),
        pytest.param([LEARNER, INSTRUCTOR], [LEARNER], id="launched as both"),
    ],
)
def test_a_launch_makes_no_child_of_a_teacher(client, peer, launched_as, listed_as):
    peer.members["teacher"]["roles"] = listed_as
    response = launch(client, peer, "teacher", changes={f"{CORE}roles": launched_as})
    assert_refused(client, response, "account")
    assert not Student.objects.exists()


def test_whoever_teaches_is_kept_off_the_roster(client, peer, teacher, school_class):
    peer.add_learner("both", "Bothways", roles=[LEARNER, INSTRUCTOR])
    # Moodle lists a non-editing teacher as a learner.
    peer.add_learner("aide", "Nonediting")
    launch(Client(), peer, "aide", changes={f"{CORE}roles": [INSTRUCTOR]})

    page = client_for(teacher).get(reverse("lti:roster", args=[school_class.pk])).text
    assert [name for name in ("Ada", "Bothways", "Nonediting") if name in page] == ["Ada"]
    Course.objects.update(members_url="")
    assert_refused(client, launch(client, peer, "aide"), "teaches in the course")


def test_a_new_child_waits_for_the_roster_unless_none_is_shared(client, peer, student):
    launch(Client(), peer, "ada")
    peer.add_learner("cy", "Cy")
    peer.outage = 503
    assert_refused(client, launch(client, peer, "cy"), "The roster did not come")
    assert launch(Client(), peer, "ada").url == "/home/"
    peer.outage = 403
    assert launch(client, peer, "cy").url == "/home/"


def test_a_name_that_moodle_escaped_is_read_as_typed(client, peer, school_class):
    peer.add_learner("cy", "Cy&copy", "Salt &amp; Pepper")
    launch(client, peer, "cy")
    child = school_class.students.get()
    assert (child.given_name, child.family_name) == ("Cy&copy", "Salt & Pepper")


def play_button(client, peer, user_id):
    frame = client.post("/lti/login/", peer.login_request(user_id, 0))
    return html.unescape(re.search(r'href="([^"]*)"[^>]*data-needs-window', frame.text)[1])


def press(client, peer, button, user_id):
    state, claims = answer(peer, client.get(button), user_id, 0)
    return come_back(client, state, peer.sign(claims))


def test_a_second_press_of_play_goes_where_the_first_did(client, peer, student, assignment):
    button = play_button(client, peer, "ada")
    game = press(client, peer, button, "ada").url
    assert client.get(button).url == game
    assert Client().get(button).url.startswith(peer.url)

    peer.add_learner("cy", "Cy")
    assert press(client, peer, play_button(client, peer, "cy"), "cy").url != game
    assert client.get(button).url.startswith(peer.url)


def test_a_button_that_canvas_would_refuse_says_to_reload(client, peer, monkeypatch):
    Platform.objects.update(kind="canvas")
    button = play_button(client, peer, "ada")
    assert client.get(button).url.startswith(peer.url)
    in_six_minutes = time.time() + 360
    monkeypatch.setattr(time, "time", lambda: in_six_minutes)
    assert_refused(client, client.get(button), "Reload the page in Canvas")


def test_a_platform_may_have_two_host_names(client, peer, course, teacher, assignment):
    other = peer.url.replace("localhost", "127.0.0.1")
    Platform.objects.update(other_address=other)
    frame = client.post("/lti/login/", peer.login_request("ada", 0))
    assert f"frame-ancestors {other} {peer.url}" in frame["Content-Security-Policy"]

    for host in peer.url, other:
        grades = {"lineitem": peer.column_url(0).replace(peer.url, host)}
        launch(client, peer, "teacher", 0, {GRADES: grades})
    assert course.columns.count() == 1

    peer.add_learner("cy", "Cyrus")
    peer.next_link = f"<{other}/members?From=2>; rel=next"
    roster = client_for(teacher).get(reverse("lti:roster", args=[course.school_class_id]))
    assert "Cyrus" in roster.text
