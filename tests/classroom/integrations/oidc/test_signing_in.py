"""The whole flow, against the real provider."""

import re
import socket

import pytest
from django.contrib.auth import SESSION_KEY
from django.test import Client

from classroom.integrations.oidc.models import Identity, Provider
from classroom.people import enrollment
from classroom.people.models import Link, Student, Teacher, User
from classroom.reports.student_data import everything_on
from tests import oidc_peer
from tests.cast import client_for, make_class, make_student, make_teacher
from tests.classroom.people.visiting import everything_stored, with_password

ADA, STAFF = "ada@school.example", "staff@school.example"
START, CONNECT = "/oidc/other/", "/teach/school-account/other/connect/"
SETTINGS = "/teach/connections/oidc/other/"


@pytest.fixture(scope="module")
def issuer():
    with oidc_peer.running("http://testserver") as issuer:
        yield issuer


@pytest.fixture(autouse=True)
def provider(db, issuer):
    return oidc_peer.make_provider(issuer)


@pytest.fixture
def ada(school_class):
    return make_student(school_class, "Ada", email="Ada@School.example")


def answer_to(leaving, address, **claims):
    url = leaving.get("Location") or leaving["Refresh"].partition("url=")[2]
    return oidc_peer.sign_in_at(Provider.objects.get().issuer, url, address, **claims)


def sign_in(address, client=None, start=START, **claims):
    client = client or Client()
    return client.get(answer_to(client.get(start), address, **claims))


def press(client, path, address):
    return client.get(answer_to(client.post(path), address), follow=True)


def who(response):
    return int(response.client.session.get(SESSION_KEY, 0)) or None


def test_a_child_on_a_roster_takes_over_the_device(ada, teacher):
    response = sign_in(ADA, client_for(teacher), f"{START}?next=/teach/")
    assert (who(response), response.url) == (ada.pk, "/")
    assert Student.objects.get().is_signed_in


def test_a_roster_with_only_logins_will_do(school_class):
    ben = make_student(school_class, "Ben", login="ben7")
    assert who(sign_in("ben7@school.example")) == ben.pk
    assert who(sign_in("ben7@elsewhere.example")) is None


@pytest.mark.parametrize(
    ("address", "claims", "cause"),
    [
        ("zoe@school.example", {}, "matches nobody here"),
        ("ada@elsewhere.example", {}, "not one of the school’s domains"),
        (ADA, {"email_verified": False}, "has not verified"),
        (ADA, {"spoil": True}, "bad_signature"),
    ],
)
def test_nobody_else_gets_in_or_is_made(ada, address, claims, cause):
    response = sign_in(address, **claims)
    assert (response.status_code, who(response)) == (403, None)
    assert cause in response.text
    assert (User.objects.count(), Identity.objects.count()) == (2, 0)


def test_an_answer_works_once_and_only_in_the_browser_that_asked(ada, client):
    answer = answer_to(client.get(START), ADA)
    assert who(Client().get(answer)) is None
    assert who(client.get(answer)) == ada.pk
    assert client.get(answer).url == "/", "Back is no error for a child who is in"
    client.post("/sign-out/")
    assert who(client.get(answer)) is None


def test_a_token_made_for_another_request_is_refused(ada, client):
    leaving = client.get(START)
    leaving["Location"] = re.sub(r"nonce=\w+", "nonce=another", leaving.url)
    response = client.get(answer_to(leaving, ADA))
    assert who(response) is None
    assert "nonce" in response.text


def test_a_child_is_known_by_subject_until_the_teacher_says_otherwise(ada):
    assert who(sign_in(ADA, sub="first")) == ada.pk
    assert who(sign_in("renamed@school.example", sub="first")) == ada.pk
    assert who(sign_in(ADA, sub="second")) is None
    enrollment.reset_sign_in(ada)
    assert who(sign_in(ADA, sub="second")) == ada.pk
    Student.objects.update(email="corrected@school.example")
    assert who(sign_in(ADA, sub="second")) is None
    assert who(sign_in("corrected@school.example")) == ada.pk


def test_an_archived_class_stays_shut(ada):
    sign_in(ADA)
    ada.school_class.archive()
    assert who(sign_in(ADA)) is None


def test_a_child_in_two_classes_chooses_between_those_only(ada, classmate, teacher, client):
    again = make_student(make_class(teacher, "Math club"), "Ada", email=ADA)
    choosing = sign_in(ADA, client).url
    assert "Math club" in client.get(choosing).text
    assert who(client.post(choosing, {"student": classmate.pk})) is None
    assert who(Client().post(choosing, {"student": again.pk})) is None
    assert who(client.post(choosing, {"student": again.pk})) == again.pk


def test_the_account_is_in_the_childs_download_and_goes_with_them(ada):
    sign_in(ADA)
    assert [row["subject"] for row in everything_on(ada)["school_accounts"]] == [f"id-{ADA}"]
    enrollment.erase_student(ada)
    assert ADA not in everything_stored()


def test_an_invitation_makes_one_teacher_and_never_of_a_child(ada):
    invitation, slower = (
        f"/teach/invitation/{Link.objects.issue(Link.Kind.INVITATION).token}/other/",
        Client(),
    )
    assert who(sign_in(ADA, start=invitation)) is None
    late = answer_to(slower.get(invitation), "late@school.example")

    new = Teacher.objects.get(pk=who(sign_in(STAFF, start=invitation, name="Sam Sample")))

    assert (str(new), new.is_administrator) == ("Sam Sample", False)
    assert not new.user.has_usable_password()
    assert who(slower.get(late)) is None
    assert Teacher.objects.count() == 2
    client_for(new).post("/teach/school-account/other/disconnect/")
    assert who(sign_in(STAFF)) == new.pk, "their only way in stays"


def test_a_teacher_connects_an_account_and_disconnects_it(teacher, other_teacher, ada):
    client = client_for(with_password(teacher))
    assert who(sign_in(STAFF)) is None
    assert "is a student’s address" in press(client, CONNECT, ADA).text
    assert "You can now sign in" in press(client, CONNECT, STAFF).text
    assert "another teacher" in press(client_for(other_teacher), CONNECT, STAFF).text

    response = sign_in(STAFF, start=f"{START}?next=/admin/")
    assert (who(response), response.url) == (teacher.pk, "/admin/")
    assert sign_in(STAFF, start=f"{START}?next=//example.invalid/").url == "/teach/"
    User.objects.update(is_active=False)
    assert who(sign_in(STAFF)) is None
    User.objects.update(is_active=True)
    client.post("/teach/school-account/other/disconnect/")
    assert who(sign_in(STAFF)) is None


def test_turning_it_off_stops_a_sign_in_under_way(ada, client):
    answer = answer_to(client.get(START), ADA)
    Provider.objects.update(is_on=False)
    assert who(client.get(answer)) is None
    assert "Sample School" not in client.get("/").text


def test_the_connection_test_names_what_is_wrong(ada, issuer):
    administrator = make_teacher("Head", is_administrator=True)
    client, test = client_for(administrator), f"{SETTINGS}test/"
    Provider.objects.update(is_on=False)
    response = press(client, test, ADA)
    assert "The connection works" in response.text
    assert (who(response), Identity.objects.count()) == (administrator.pk, 0)

    Provider.objects.update(client_secret="wrong")
    assert "does not accept the client ID and secret" in press(client, test, ADA).text
    Provider.objects.update(issuer=f"{issuer}/elsewhere")
    assert "Check the issuer" in client.post(test, follow=True).text
    Provider.objects.update(issuer=f"{issuer}/")
    assert "does not match" in client.post(test, follow=True).text
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        Provider.objects.update(issuer=f"http://127.0.0.1:{deaf.getsockname()[1]}", is_on=True)
        assert "could not reach" in client.post(test, follow=True).text
        assert "Find my name" in Client().get(START).text


def test_among_several_domains_a_login_is_a_child_s_only_in_theirs(school_class):
    child = make_student(school_class, "Jo", login="jsmith")
    Provider.objects.update(domains="staff.school.example school.example")
    assert who(sign_in("jsmith@staff.school.example")) is None
    Provider.objects.update(childrens_domain="school.example")
    assert who(sign_in("jsmith@staff.school.example")) is None
    assert who(sign_in("jsmith@school.example")) == child.pk
