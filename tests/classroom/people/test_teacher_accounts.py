import io

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from classroom.people import links
from classroom.people.models import Link, Tally, Teacher
from classroom.people.throttle import PASSWORDS_PER_ADDRESS, PASSWORDS_PER_TEACHER
from tests.cast import client_for, make_teacher
from tests.classroom.people.visiting import (
    PASSWORD,
    everything_stored,
    sign_in,
    url,
    who,
    with_password,
)

NEW_PASSWORD = {"new_password1": "quiet copper lantern", "new_password2": "quiet copper lantern"}


@pytest.fixture
def administrator(db):
    return make_teacher("Sample Administrator", is_administrator=True)


def accept(client, path, username="Sample", password=PASSWORD):
    fields = {"username": username, "password1": password, "password2": password}
    return client.post(path, fields | {"display_name": "Mx. Sample"})


def test_the_set_up_link_makes_one_administrator_and_signs_them_in(client, db):
    earlier, path = links.first_teacher_path(), links.first_teacher_path()
    assert path.split("/")[-2] not in everything_stored()
    assert accept(client, path).url == url("classes")
    assert who(client).is_superuser
    assert links.first_teacher_path() is None
    for dead in (earlier, path):
        assertContains(accept(Client(), dead, "second"), "no longer works", status_code=404)


def test_a_set_up_link_is_dead_once_there_is_a_teacher_by_any_means(client, db):
    path = links.first_teacher_path()
    make_teacher("Restored Teacher")
    assert client.get(path).status_code == 404


def test_an_invitation_makes_one_ordinary_teacher(client, administrator):
    link = client_for(administrator).post(url("invite")).context["link"]
    accept(client, link.replace("invitation", "set-up"))
    assert (who(client).is_teacher, who(client).is_superuser) == (True, False)
    assert accept(Client(), link, "second").status_code == 404


def test_an_invitation_expires(client, administrator):
    path = links.invitation_path(administrator)
    Link.objects.update(ends_at=timezone.now())
    assert client.get(path).status_code == 404


def test_a_refused_account_does_not_use_up_the_invitation(client, administrator):
    path = links.invitation_path(administrator)
    assertContains(accept(client, path, password="password123"), "too common")
    assertContains(accept(client, path, administrator.user.username.upper()), "has that username")
    assertContains(accept(client, path, "student:1"), "valid username")
    assert Teacher.objects.count() == 1
    assert accept(client, path).status_code == 302


def test_a_username_is_read_in_any_case(client, db):
    accept(Client(), links.first_teacher_path(), "Sample")
    assertContains(sign_in(client, "sample", "wrong"), "do not match")
    assert sign_in(client, " SAMPLE ").url == url("classes")
    assert client.post(url("sign-out")).url == url("sign-in")
    assert who(client) is None


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/teach/password/", "/teach/password/"), ("//example.org/", "/teach/")]
)
def test_signing_in_goes_on_to_a_page_of_this_site_only(client, teacher, wanted, reached):
    fields = {"username": with_password(teacher).user.username, "password": PASSWORD}
    assert client.post(url("sign-in"), fields | {"next": wanted}).url == reached


def test_a_deactivated_teacher_is_signed_out_and_stays_out(teacher):
    desk = client_for(with_password(teacher))
    teacher.user.is_active = False
    teacher.user.save()
    assert who(desk) is None
    assertContains(sign_in(desk, teacher.user.username), "do not match")


def test_guessing_a_password_stops_strangers_but_not_the_teachers_own_browser(
    teacher, other_teacher
):
    username, laptop = with_password(teacher).user.username, Client()
    sign_in(laptop, username)
    laptop.post(url("sign-out"))
    colleague = Client()
    sign_in(colleague, with_password(other_teacher).user.username)

    for number in range(PASSWORDS_PER_TEACHER.tries):
        assert sign_in(Client(REMOTE_ADDR=f"192.0.2.{number}"), username, "x").status_code == 200
    assertContains(sign_in(Client(), username), "too many wrong tries", status_code=429)
    assert sign_in(colleague, username).status_code == 429
    assert sign_in(Client(), other_teacher.user.username).status_code == 302
    assert sign_in(laptop, username).status_code == 302
    Tally.objects.update(expires_at=timezone.now())
    assert sign_in(Client(), username).status_code == 302


def test_one_address_cannot_try_name_after_name(teacher):
    username, laptop = with_password(teacher).user.username, Client()
    sign_in(laptop, username)
    sign_in(Client(), "first", "x")
    Tally.objects.filter(count=1).update(count=PASSWORDS_PER_ADDRESS.tries)
    assert sign_in(Client(), "second", "x").status_code == 429
    assert sign_in(laptop, username).status_code == 302


def test_right_passwords_are_not_counted(teacher):
    assert sign_in(Client(), with_password(teacher).user.username).status_code == 302
    assert set(Tally.objects.values_list("count", flat=True)) == {0}


def test_changing_a_password_signs_other_devices_out(teacher):
    here, elsewhere = client_for(with_password(teacher)), client_for(teacher)
    refused = here.post(url("change-password"), NEW_PASSWORD | {"old_password": "wrong"})
    assertContains(refused, "entered incorrectly")
    here.post(url("change-password"), NEW_PASSWORD | {"old_password": PASSWORD})
    assert (who(here), who(elsewhere)) == (teacher.user, None)


def test_a_reset_link_works_once(client, administrator, teacher):
    old_device = client_for(with_password(teacher))
    link = client_for(administrator).post(url("reset-link", teacher.pk)).context["link"]
    client.post(link, NEW_PASSWORD)
    assert (who(client), who(old_device)) == (teacher.user, None)
    assert who(client).check_password(NEW_PASSWORD["new_password1"])
    assertContains(Client().get(link), "no longer works", status_code=404)


def test_the_command_prints_a_reset_link(client, administrator, settings):
    settings.SITE_URL, printed = "http://testserver", io.StringIO()
    call_command("reset_link", administrator.user.username.upper(), stdout=printed)
    assertContains(client.get(printed.getvalue().strip(), follow=True), "Save and sign in")


def test_the_command_knows_only_teachers(teacher, student):
    with pytest.raises(CommandError, match=f"Usernames: {teacher.user.username}\\.$"):
        call_command("reset_link", student.user.username)


def test_a_child_gets_no_reset_link(student):
    desk = client_for(make_teacher("Sample Administrator", is_administrator=True))
    assert desk.post(url("reset-link", student.pk)).status_code == 404


def test_a_teacher_can_sign_in_on_a_device_that_a_child_is_using(teacher, student):
    device = client_for(student)
    assert device.get("/teach/").url == f"{url('sign-in')}?next=/teach/"
    assert device.get("/teach/", headers={"HX-Request": "true"}).status_code == 404
    assert who(device) == student.user
    sign_in(device, with_password(teacher).user.username)
    assert device.get("/teach/").status_code == 200
