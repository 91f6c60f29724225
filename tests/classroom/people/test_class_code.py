import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people.models import Tally
from classroom.people.throttle import CODES_PER_ADDRESS
from tests.cast import make_class, make_student
from tests.classroom.people.visiting import device_in, url
from tests.reading import mentions


def enter(client, code):
    return client.post(url("code"), {"code": code}, follow=True)


def use_up_the_guesses(**address):
    enter(Client(**address), "AAAA0000")
    Tally.objects.filter(count__gt=0).update(count=CODES_PER_ADDRESS.tries - 1)
    assert enter(Client(**address), "AAAA0001").status_code == 200
    assert enter(Client(**address), "AAAA0002").status_code == 429


@pytest.mark.parametrize("typed", ["K0V1M7QZ", "k0v1m7qz", " KOVI m7qz ", "koul-m7qz", "Ｋ0V1M7QZ"])
def test_a_code_is_read_forgivingly(client, teacher, typed):
    make_student(make_class(teacher, code="K0V1M7QZ"), "Ada", "Quill")
    page = enter(client, typed)
    assertContains(page, "Ada")
    assertNotContains(page, "Quill")


@pytest.mark.parametrize("typed", ["", "ZZZZZZZZ", "\0<b>", "9" * 5000])
def test_a_wrong_code_gets_a_plain_message(client, student, typed):
    page = enter(client, typed)
    assertContains(page, "That code did not work")
    assertNotContains(page, "<b>")


def test_the_device_remembers_its_class_and_can_change_it(student, outsider):
    device = device_in(student.school_class)
    assertContains(device.get("/"), "Ada")
    assertContains(device.get(url("code")), "Type your class code")
    enter(device, outsider.school_class.code)
    assertContains(device.get("/"), "Zed")
    assert not mentions(device.get("/"), "Ada")


def test_a_made_up_cookie_shows_no_names(client, student):
    client.cookies["class"] = student.school_class.code
    assertContains(client.get("/"), "Type your class code")


def test_sign_in_pages_are_in_the_classs_language(teacher):
    child = make_student(make_class(teacher, language="es"), "Ada")
    device = device_in(child.school_class)
    for path in ("/", url("secret", child.pk), url("code"), url("badge")):
        assertContains(device.get(path), '<html lang="es" dir="ltr"')
    assertContains(device.get(url("sign-in")), '<html lang="en" dir="ltr"')


def test_until_the_class_is_known_the_browsers_language_is_used(client, db):
    assertContains(
        client.get("/", headers={"Accept-Language": "es-MX"}), '<html lang="es" dir="ltr"'
    )


def test_guessing_codes_is_stopped_for_a_minute_at_that_address(student):
    code = student.school_class.code
    use_up_the_guesses()
    assertContains(enter(Client(), code), "Wait one minute", status_code=429)
    assert Client().get(url("join", code)).status_code == 429
    assertContains(enter(Client(REMOTE_ADDR="192.0.2.7"), code), "Ada")
    Tally.objects.update(expires_at=timezone.now())
    assertContains(enter(Client(), code), "Ada")


def test_a_prankster_cannot_stop_a_class_that_the_school_has_used(student):
    enter(Client(), student.school_class.code)
    use_up_the_guesses()
    assertContains(enter(Client(), student.school_class.code), "Ada")


def test_an_ipv6_network_counts_as_one_address(db):
    use_up_the_guesses(REMOTE_ADDR="2001:db8::1")
    assert enter(Client(REMOTE_ADDR="2001:db8::2"), "AAAA0000").status_code == 429
    assert enter(Client(REMOTE_ADDR="2001:db8:1::1"), "AAAA0000").status_code == 200
