import pytest
from django.urls import reverse

from classroom.assignments.standings import standing
from classroom.people import enrollment
from classroom.people.models import Class, Student
from classroom.years.models import Handover
from tests.cast import client_for, make_class, make_teacher
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.people.visiting import signed_in, who
from tests.races import at_once
from tests.reading import words


def post(teacher, name, row, /, **data):
    return client_for(teacher).post(reverse(f"years:{name}", args=[row.pk]), data, follow=True)


def classes_page(teacher):
    return words(client_for(teacher).get("/teach/"))


def class_of(student):
    return Student.objects.get(pk=student.pk).school_class


def offer(teacher, school_class, to, *students):
    chosen = {"whole_class": not students, "students": [student.pk for student in students]}
    post(teacher, "offer", school_class, teacher=to.pk, **chosen)
    return Handover.objects.last()


@pytest.fixture
def handover(teacher, other_teacher, school_class, student, classmate):
    return offer(teacher, school_class, other_teacher, student)


def test_a_child_moves_only_once_the_teacher_accepts(
    teacher, other_teacher, school_class, student, classmate, outsider, handover
):
    assignment = make_assignment(school_class)
    record_game(assignment, student, 80)
    page = reverse("people:student", args=[student.pk])
    assert client_for(other_teacher).get(page).status_code == 404
    assert "Waiting for Other Teacher to accept: 1 child" in classes_page(teacher)
    assert "would like to hand you 1 child from Room 1" in classes_page(other_teacher)

    post(other_teacher, "accept", handover, school_class=outsider.school_class_id)
    assert (class_of(student), class_of(classmate)) == (outsider.school_class, school_class)
    assert [client_for(who).get(page).status_code for who in (teacher, other_teacher)] == [
        404,
        200,
    ]
    moved = Student.objects.get(pk=student.pk)
    assert (moved.pictures, moved.badge) == (student.pictures, student.badge)
    assert who(signed_in(moved)) == student.user
    assert (standing(assignment, moved).score, moved.moved_up_at) == (80, None)
    assert not Handover.objects.exists()


def test_they_can_go_into_a_new_class_like_their_old_one(other_teacher, student, handover):
    assert "or name a new one" in post(other_teacher, "accept", handover).text
    post(other_teacher, "accept", handover, name="Room 5")
    assert other_teacher.classes.get(name="Room 5", time_zone="America/Chicago") == class_of(
        student
    )


def test_a_whole_class_changes_only_its_teacher(teacher, other_teacher, school_class, student):
    device = signed_in(student)
    post(other_teacher, "accept", offer(teacher, school_class, other_teacher))
    assert list(Class.objects.get(code=school_class.code).teachers.all()) == [other_teacher]
    assert who(device) == student.user


def test_a_refusal_is_told_and_changes_nothing(teacher, other_teacher, student, handover):
    post(other_teacher, "decline", handover)
    assert "Other Teacher declined: 1 child, still in Room 1" in classes_page(teacher)
    assert "would like" not in classes_page(other_teacher)


@pytest.mark.parametrize("since", ["declined", "withdrawn", "moved", "erased", "reoffered", "left"])
def test_an_offer_that_has_gone_cannot_be_accepted(
    teacher, other_teacher, school_class, student, handover, since
):
    {
        "declined": lambda: post(other_teacher, "decline", handover),
        "withdrawn": lambda: post(teacher, "withdraw", handover),
        "moved": lambda: enrollment.move(student, make_class(teacher, "Room 3")),
        "erased": lambda: enrollment.erase_student(student),
        "reoffered": lambda: offer(teacher, school_class, make_teacher("Third"), student),
        "left": lambda: school_class.teachers.set([make_teacher("Third")]),
    }[since]()
    page = post(other_teacher, "accept", handover, name="Room 5")
    assert "already been answered or withdrawn" in page.text
    assert not other_teacher.classes.exists()


def test_only_ones_own_children_and_classes_are_taken(
    teacher, other_teacher, school_class, student, outsider, handover
):
    assert offer(teacher, school_class, other_teacher, outsider) == handover
    assert post(teacher, "accept", handover, name="Mine").status_code == 404
    post(other_teacher, "accept", handover, school_class=make_class(teacher, "Room 3").pk)
    assert class_of(student) == school_class


@pytest.mark.django_db(transaction=True)
def test_accepting_in_two_tabs_makes_one_class(other_teacher, student, handover):
    url = reverse("years:accept", args=[handover.pk])
    tabs = {name: client_for(other_teacher) for name in "AB"}
    at_once(lambda name: tabs[name].post(url, {"name": name}), tabs)
    assert other_teacher.classes.get() == class_of(student)
