import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains

from classroom.people import enrollment
from classroom.people.models import Class, Group, Student
from tests.cast import client_for
from tests.classroom.people.visiting import device_in, shown_names, signed_in, url, who
from tests.reading import mentions

FIELDS = {"name": "Room 9", "time_zone": "America/Denver", "language": "es", "secret": "pictures"}


@pytest.fixture
def desk(teacher):
    return client_for(teacher)


def test_one_form_makes_a_class_with_its_students(desk, teacher):
    page = desk.post(
        reverse("rosters:new-class"), FIELDS | {"names": "Ada Quill\nBen Marsh"}, follow=True
    )
    school_class = teacher.classes.get()
    assert (school_class.time_zone, school_class.language) == ("America/Denver", "es")
    assert shown_names(school_class) == ["Ada", "Ben"]
    assertContains(page, url("cards", school_class.pk))


def test_a_paste_with_rows_left_out_is_previewed_first(desk):
    names = "Name,Role\nAda Quill,student\nPat Adult,teacher"
    page = desk.post(reverse("rosters:new-class"), FIELDS | {"names": names}, follow=True)
    assertContains(page, "Its role is not student")
    assert not Class.objects.get().students.exists()


@pytest.mark.parametrize("names", ["Ava Lee, Ben Ortiz", "Lee, Ava\nOrtiz, Ben"])
def test_names_that_had_to_be_worked_out_are_previewed_first(desk, names):
    page = desk.post(reverse("rosters:new-class"), FIELDS | {"names": names}, follow=True)
    assert [row.child.name for row in page.context["plan"].rows] == ["Ava Lee", "Ben Ortiz"]
    assert not Student.objects.exists()


@pytest.mark.parametrize(
    "bad",
    [{"name": " "}, {"time_zone": "../etc"}, {"language": "xx"}, {"names": "Ada Quill\n" * 5100}],
    ids=lambda bad: next(iter(bad)),
)
def test_a_refused_class_stores_nothing(desk, bad):
    assert (
        desk.post(reverse("rosters:new-class"), FIELDS | bad).context["form"].errors.keys()
        == bad.keys()
    )
    assert not Class.objects.exists()


def test_settings_are_saved(desk, school_class):
    fields = FIELDS | {"secret": "passphrase"}
    page = desk.post(url("class-settings", school_class.pk), fields, follow=True)
    assert Class.objects.values(*fields).get() == fields
    assertContains(page, "need new sign-in cards")


def test_replacing_the_code_hides_the_names_from_every_device(desk, school_class, student):
    remembering, playing = device_in(school_class), signed_in(student)
    desk.post(url("replace-code", school_class.pk))
    door = remembering.get("/")
    assert door.status_code == 200
    assert not mentions(door, "Ada")
    assertContains(remembering.get(url("join", school_class.code)), "did not work")
    assertContains(device_in(Class.objects.get()).get("/"), "Ada")
    assert who(playing) == student.user


def test_children_of_an_archived_class_cannot_sign_in(desk, school_class, student):
    device = signed_in(student)
    desk.post(url("archive", school_class.pk))
    assert who(device) is None
    assertContains(device.get(url("join", school_class.code)), "did not work")
    assertContains(device.post(url("badge"), {"badge": student.badge}), "did not work")
    assert desk.get(url("classes")).context["archived"] == [school_class]
    desk.post(url("unarchive", school_class.pk))
    assert who(signed_in(student)) == student.user


def test_a_co_teacher_shares_the_class_until_removed(desk, school_class, other_teacher):
    colleague, page = client_for(other_teacher), url("students", school_class.pk)
    desk.post(url("add-teacher", school_class.pk), {"teacher": other_teacher.pk})
    assert colleague.get(page).status_code == 200
    desk.post(url("remove-teacher", school_class.pk, other_teacher.pk))
    assert colleague.get(page).status_code == 404


def test_a_class_keeps_one_teacher_and_a_child_cannot_be_one(desk, teacher, school_class, student):
    desk.post(url("add-teacher", school_class.pk), {"teacher": student.pk})
    page = desk.post(url("remove-teacher", school_class.pk, teacher.pk), follow=True)
    assertContains(page, "must keep at least one teacher")
    assert list(school_class.teachers.all()) == [teacher]


def test_groups_are_made_changed_and_deleted(desk, school_class, student, classmate):
    desk.post(url("new-group", school_class.pk), {"name": "Owls", "students": [student.pk]})
    group = Group.objects.get(name="Owls", students=student)
    desk.post(url("group", group.pk), {"name": "Owls", "students": [classmate.pk]})
    assert list(group.students.all()) == [classmate]
    desk.post(url("delete-group", group.pk))
    assert (Group.objects.count(), Student.objects.count()) == (0, 2)


def test_a_group_has_its_own_name_and_only_this_classs_children(desk, school_class, outsider):
    school_class.groups.create(name="Owls")
    page = desk.post(url("new-group", school_class.pk), {"name": "owls", "students": [outsider.pk]})
    assert page.context["form"].errors.keys() == {"name", "students"}


@pytest.mark.parametrize("route", ["students", "cards", "new-group", "delete-class"])
def test_queries_do_not_grow_with_the_class(desk, school_class, student, route):
    def count():
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(url(route, school_class.pk)).status_code == 200
        return len(queries)

    school_class.groups.create(name="Owls")
    alone = count()
    enrollment.enroll(school_class, [Student(given_name="Ben") for _ in range(3)])
    assert count() == alone
