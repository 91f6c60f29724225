"""Nobody is entered twice, whichever way their name comes in."""

import pytest
from django.urls import reverse

from classroom.people.models import Student
from classroom.years import handing_over
from classroom.years.models import Handover
from tests.cast import client_for, make_class, make_student
from tests.classroom.rosters.desk import Desk
from tests.forms import OpenForm

WITH_IDS = "Name,ID,Section\nAna Ruiz,4001,Owls\nBen Marsh,4002,Owls\nCy Dow,4003,Owls"
NAMES_ONLY = "Name,Section\nAna Ruiz,Owls\nBen Marsh,Owls\nCy Dow,Owls"
either_list = pytest.mark.parametrize("text", [WITH_IDS, NAMES_ONLY], ids=["IDs", "names"])


@pytest.fixture
def desk(teacher, school_class):
    return Desk(teacher, school_class)


@either_list
def test_the_old_list_of_a_class_that_was_handed_over(desk, teacher, other_teacher, text):
    desk.load(text)
    handing_over.offer_class(desk.school_class, teacher, other_teacher)
    handing_over.accept_class(Handover.objects.get())
    assert Desk(teacher).load(text) == {"Room 1": ["Ana", "Ben", "Cy"]}


@either_list
def test_a_list_with_a_child_who_has_been_offered_accepts_them(desk, teacher, other_teacher, text):
    desk.load(text)
    ana = Student.objects.get(given_name="Ana")
    handing_over.offer_children(desk.school_class, [ana], teacher, other_teacher)
    assert Desk(other_teacher).load(text) == {"Owls": ["Ana"], "Room 1": ["Ben", "Cy"]}
    assert not Handover.objects.exists()


def test_a_child_pasted_with_their_id_into_a_second_class(desk, teacher):
    desk.load(WITH_IDS)
    second, ana = Desk(teacher, make_class(teacher, "Club")), "Name,ID\nAna Ruiz,4001"
    assert second.load(ana) == []
    assert second.load(ana, {"Ana Ruiz": "move them here"}) == ["Ana Ruiz"]
    assert Student.objects.count() == 3


@pytest.mark.parametrize("text", ["Ana Ruiz", "Ana"])
def test_next_year_s_names_while_the_children_are_in_the_archived_class(desk, teacher, text):
    desk.load(text)
    desk.school_class.archive()
    next_year = Desk(teacher, make_class(teacher, "Year 4")).give(text)
    assert next_year.questions == [text]
    assert next_year.confirm() == [text]
    assert Student.objects.get().moved_up_at


def test_a_namesake_elsewhere_must_be_answered_for(desk, outsider):
    assert desk.give("Zed Sample\nZed").questions == ["Zed Sample"]
    assert "Choose an answer" in desk.press_import().says
    assert desk.confirm({"Zed Sample": "A different child"}) == ["Zed Sample", "Zed"]
    assert not desk.give("Zed Sample\nZed").questions


def test_different_ids_and_row_numbers_raise_no_question(desk, outsider):
    Student.objects.update(sis_id="1")
    assert not desk.give("Name,ID\nBo Sample,1").questions
    Student.objects.update(sis_id="7001")
    assert not desk.give("Name,ID\nBo Sample,7002\nZed Sample,7003").questions
    assert desk.confirm() == ["Bo Sample", "Zed Sample"]


def test_a_namesake_with_another_row_number_is_asked_about(desk, outsider):
    Student.objects.update(sis_id="1")
    assert desk.give("Name,ID\nZed Sample,2").questions == ["Zed Sample"]


@pytest.mark.parametrize(
    ("answer", "names"),
    [("The same child", ["Kai Frost"]), ("A different child", ["Ana Ruiz", "Kai Frost"])],
)
def test_a_wholly_new_name_under_the_same_id(desk, answer, names):
    desk.load("Name,ID\nAna Ruiz,4001")
    assert desk.give("Name,ID\nKai Frost,4001").questions == ["Kai Frost"]
    assert desk.confirm({"Kai Frost": answer}) == names
    assert desk.load("Name,ID\nKai Frost,4001") == names


def test_a_smaller_change_of_name_is_taken_in_once(desk):
    old, new = "Name,ID\nAna Ruiz,4001", "Name,ID\nAna Frost,4001"
    desk.load(old)
    assert "Ana Ruiz becomes Ana Frost" in desk.give(new).says
    assert desk.confirm() == desk.load(old) == ["Ana Frost"]
    assert Student.objects.get().user.display_name == "Ana"


def test_a_teacher_s_own_name_for_a_child_stays(desk, teacher):
    desk.load("Elizabeth Quill")
    page = reverse("people:student", args=[Student.objects.get().pk])
    OpenForm(client_for(teacher), page).send(given_name="Liz")
    assert desk.load("Name,ID\nElizabeth Quill,4001") == ["Liz Quill"]
    married = "Name,ID\nElizabeth Quill-Frost,4001"
    assert desk.load(married, keep_names="on") == desk.load(married) == ["Liz Quill"]


@pytest.mark.parametrize("name", ["Jon Marshall", "Marshall John", "John Paul Marshall"])
def test_a_name_that_is_nearly_a_classmate_s_is_asked_about(desk, name):
    desk.load("John Marshall")
    assert desk.give(name).questions == [name]
    assert desk.confirm({name: "The same child"}) == [name]


def test_one_of_two_namesakes_is_not_given_an_id_by_guess(desk, school_class):
    _first, second = (make_student(school_class, "Ana", "Lopez", namesake=n) for n in (1, 2))
    desk.load("Name,ID\nAna Lopez,4001", {"Ana Lopez": "Ana Lopez (2)"})
    assert Student.objects.get(sis_id="4001") == second


def test_a_renumbered_list_gives_nobody_anothers_record(desk):
    desk.load("ID,Name\n1,Ben Lee\n2,Cara Lee\n3,Dan Ortiz")
    before = {student.pk: student.name for student in Student.objects.all()}
    desk.load("ID,Name\n1,Ava Lee\n2,Ben Lee\n3,Cara Lee\n4,Dan Ortiz")
    assert {pk: Student.objects.get(pk=pk).name for pk in before} == before
    assert Student.objects.count() == 4


def test_a_last_name_and_an_id_in_common_are_a_question(desk):
    desk.load("ID,Name\n50011,Ben Lee")
    assert desk.load("ID,Name\n50011,Zoe Lee", {"Zoe Lee": "A different child"}) == [
        "Ben Lee",
        "Zoe Lee",
    ]


@pytest.mark.parametrize("listed", ["Ana Ruiz", "Katharine Moss", "Sam Lee", "Park Dee"])
def test_a_name_like_one_of_last_years_is_a_question(desk, teacher, listed):
    desk.load("Ana Ruiz Gil\nKatherine Moss\nSamuel Lee\nDee Park")
    desk.school_class.archive()
    Desk(teacher, make_class(teacher, "Next")).load(listed, {listed: "move them here"})
    assert Student.objects.count() == 4
