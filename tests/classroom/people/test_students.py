import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people import enrollment
from classroom.people.models import Student
from classroom.people.templatetags.people import qr_code
from games import live
from games.tables import play
from tests.cast import client_for, make_class, make_student
from tests.classroom.people.visiting import device_in, shown_names, signed_in, tap, url, who
from tests.playing import computer, person, play_out


@pytest.fixture
def desk(teacher):
    return client_for(teacher)


def short_game(student):
    return play_out(
        play.save_new(play.set_up("beat-the-dealer", {"rounds": 1}, [person(student), computer()]))
    )


def test_lookalike_names_keep_their_spelling_scores_and_sign_ins(desk, school_class):
    names = ["Ana Lopez", "Ana Lopez", "ANA MARSH", "D'Arcy Quill", "Zoë Quill"]
    children = [Student(given_name=name.split()[0], family_name=name.split()[1]) for name in names]
    enrollment.enroll(school_class, children)
    expected = ["Ana L. (1)", "Ana L. (2)", "ANA M.", "D'Arcy", "Zoë"]
    assert shown_names(school_class) == expected
    device = device_in(school_class)
    for page in (device.get("/"), desk.get(url("cards", school_class.pk))):
        for name in expected:
            assertContains(page, name.replace("'", "&#x27;"))
    assertContains(desk.get(url("students", school_class.pk)), "Ana Lopez (2)")

    first, second = children[:2]
    tap(device, first, second.pictures)
    assert who(device) is None
    signed_in(second)
    short_game(second)
    assert (first.user.seats.counted().count(), second.user.seats.counted().count()) == (0, 1)


def test_no_two_children_of_a_class_have_the_same_pictures(school_class):
    enrollment.enroll(school_class, [Student(given_name=f"C{number}") for number in range(250)])
    assert school_class.students.values("pictures").order_by().distinct().count() == 250


def test_renaming_a_child_keeps_the_class_told_apart(desk, school_class, student, classmate):
    fields = {"given_name": " Ada\u200b ", "family_name": "Marsh", "language": "es"}
    desk.post(url("student", classmate.pk), fields)
    assert shown_names(school_class) == ["Ada S.", "Ada M."]
    assert Student.objects.get(pk=classmate.pk).site_language == "es"
    refused = desk.post(url("student", classmate.pk), fields | {"given_name": "\u200b"})
    assert refused.context["form"].errors.keys() == {"given_name"}


def test_a_reset_ends_sign_ins_and_retires_the_card(desk, school_class, student, classmate):
    device, neighbor = signed_in(student), signed_in(classmate)
    before = live.revision([school_class.topic])
    desk.post(url("reset-sign-in", student.pk))
    assert (who(device), who(neighbor)) == (None, classmate.user)
    assert live.revision([school_class.topic]) > before
    assert list(Student.objects.signed_in()) == [classmate]
    tap(device, student)
    device.post(url("badge"), {"badge": student.badge})
    assert who(device) is None
    signed_in(Student.objects.get(pk=student.pk))


def test_a_moved_child_takes_their_history_and_leaves_their_groups(desk, teacher, student):
    old_class, new_class = student.school_class, make_class(teacher, "Room 3")
    make_student(new_class, "Ada", "Marsh")
    old_class.groups.create(name="Owls").students.add(student)
    device = signed_in(student)
    short_game(student)
    desk.post(url("move", student.pk), {"school_class": new_class.pk})
    assert (shown_names(old_class), shown_names(new_class)) == ([], ["Ada S.", "Ada M."])
    assert (student.user.seats.counted().count(), student.groups.count()) == (1, 0)
    assert who(device) is None
    signed_in(Student.objects.get(pk=student.pk))


def test_a_child_cannot_be_moved_to_another_teachers_class(desk, student, outsider):
    desk.post(url("move", student.pk), {"school_class": outsider.school_class_id})
    assert Student.objects.get(pk=student.pk).school_class == student.school_class


@pytest.mark.parametrize(("wanted", "followed"), [("/teach/", True), ("//example.org", False)])
def test_unlocking_returns_to_a_page_of_this_site_only(desk, student, wanted, followed):
    assert (desk.post(url("unlock", student.pk), {"next": wanted}).url == wanted) is followed


def test_a_card_has_the_public_address_the_code_the_secret_and_a_badge(desk, student, settings):
    settings.SITE_URL = "https://math.school.example"
    page = desk.get(url("card", student.pk))
    assertContains(page, "<dd>https://math.school.example</dd>")
    assertContains(page, student.school_class.spaced_code)
    assertContains(page, qr_code(f"https://math.school.example/badge/#{student.badge}"))
    places = [page.text.index(f'pictures.svg#{key}"') for key in student.pictures.split()]
    assert places == sorted(places)
    assertNotContains(page, student.passphrase)


def test_cards_follow_the_class_and_the_child(desk, teacher):
    child = make_student(make_class(teacher, secret="passphrase"), "Ada", language="es")
    page = desk.get(url("cards", child.school_class_id))
    assertContains(page, child.passphrase)
    assertContains(page, 'class="sign-in-card" lang="es"')
    assertContains(page, "works only on this computer")


def test_a_child_has_no_password_that_could_be_guessed(school_class):
    child = Student(given_name="Ada")
    enrollment.enroll(school_class, [child])
    assert not child.user.has_usable_password()
    assert not Client().login(username=child.user.username, password="")
