import re
from unittest.mock import patch

import pytest

from classroom.people import enrollment
from classroom.people.models import Class, Student
from classroom.rosters import applying
from classroom.rosters.destinations import Destinations, _ClassIndex
from classroom.rosters.plan import Plan
from classroom.years.models import Leaver
from tests.cast import make_class, make_student, make_teacher
from tests.classroom.people.visiting import everything_stored
from tests.classroom.rosters.desk import Desk, classes
from tests.classroom.rosters.reading.helpers import SCHOOL, archive, pasted

pytestmark = pytest.mark.django_db

LIST = "Name,ID,Section\nAna Ruiz,1,Owls\nBen Marsh,2,Owls\nCy Dow,3,Larks"
CLASSES = {"Larks": ["Cy"], "Owls": ["Ana", "Ben"]}
CHANGED = "have changed since that preview"


def teachers():
    return {room.name: room.teachers.get() for room in Class.objects.all()}


@pytest.fixture
def desk(teacher):
    return Desk(teacher)


@pytest.fixture
def head():
    return make_teacher("Head Sample", is_administrator=True)


def test_sections_become_classes_after_a_preview(desk, teacher):
    assert "Owls New class for Owner Teacher · 2 new" in desk.give(LIST).says
    assert not re.search("Ruiz|Owls", everything_stored())
    assert desk.confirm() == CLASSES
    assert set(teacher.classes.values_list("time_zone", "language")) == {("America/Denver", "es")}


@pytest.mark.parametrize("text", [LIST, re.sub(r",(ID|\d)", "", LIST)])
def test_the_same_list_again_changes_nothing(desk, text):
    desk.load(text)
    before = list(Student.objects.values())
    assert CHANGED in desk.client.post(desk.url, desk.sent | {"form_stamp": "another"}).text
    Class.objects.filter(name="Owls").update(name="Renamed")
    assert desk.load(text) == {"Larks": ["Cy"], "Renamed": ["Ana", "Ben"]}
    assert list(Student.objects.values()) == before


def test_two_imports_planned_at_once_add_everyone_once(teacher):
    destinations = Destinations(teacher, pasted(LIST), {})
    plans = [Plan(teacher, destinations.roster, destinations.chosen) for _ in range(2)]
    for plan in plans:
        applying.apply(plan, {})
    assert (classes(), Class.objects.count()) == (CLASSES, 2)


@pytest.mark.parametrize("ids", [True, False])
def test_an_update_adds_and_moves_but_removes_nobody(desk, ids):
    update = "Name,ID,Section\nAna Ruiz,1,Larks\nCy Dow,3,Larks\nDee Fox,4,Owls"
    first, update = (text if ids else re.sub(r",(ID|\d)", "", text) for text in (LIST, update))
    desk.load(first)
    ana = Student.objects.get(given_name="Ana")
    assert "Who has left Owls? Ben Marsh" in desk.give(update).says
    assert desk.confirm() == {"Larks": ["Ana", "Cy"], "Owls": ["Ben", "Dee"]}
    assert Student.objects.get(given_name="Ana").badge == ana.badge


def test_a_teacher_s_own_move_is_undone_only_when_asked(desk):
    desk.load(LIST)
    enrollment.move(Student.objects.get(given_name="Ana"), Class.objects.get(name="Larks"))
    assert desk.load(LIST) == {"Larks": ["Ana", "Cy"], "Owls": ["Ben"]}
    assert desk.load(LIST, {"Ana Ruiz": "move them here"}) == CLASSES


def test_a_child_handed_to_another_teacher_cannot_be_taken_back(desk, other_teacher):
    desk.load(LIST)
    enrollment.move(Student.objects.get(given_name="Ana"), make_class(other_teacher, "Herons"))
    assert not re.search("Herons|move them here", desk.give(LIST).says)
    assert desk.confirm() == {"Herons": ["Ana"], "Larks": ["Cy"], "Owls": ["Ben"]}


def test_last_year_s_children_keep_their_accounts_and_the_rest_can_leave(desk, school_class):
    ana = make_student(school_class, "Ana", "Ruiz", sis_id="1")
    zed = make_student(school_class, "Zed", "Other", sis_id="2")
    school_class.archive()
    assert desk.load(LIST, leaver=zed.pk) == CLASSES
    ana.refresh_from_db()
    assert (ana.school_class.name, bool(ana.moved_up_at)) == ("Owls", True)
    assert school_class.students.get() == Leaver.objects.get().student == zed


def test_a_class_typed_in_by_name_is_recognized_and_gains_identifiers(desk, school_class):
    make_student(school_class, "Ana", "Ruiz")
    make_student(school_class, "Ben", "Marsh")
    assert desk.load(LIST) == {"Larks": ["Cy"], "Room 1": ["Ana", "Ben"]}
    assert [student.sis_id for student in school_class.students.all()] == ["1", "2"]


def test_a_child_in_two_sections_has_one_class_and_keeps_it(desk):
    text = LIST + "\nAna Ruiz,1,Larks\nDee Fox,4,"
    page = desk.give(text).says
    assert "In more than one section (1)" in page
    assert "In no chosen section (1)" in page
    assert CHANGED in desk.press_import({"Owls": "Leave it out"}).says
    assert desk.confirm() == {"Larks": ["Ana", "Cy"]}
    assert desk.load(text) == {"Larks": ["Ana", "Cy"], "Owls": ["Ben"]}


def test_the_administrator_gives_each_class_of_a_oneroster_zip_to_its_teacher(head):
    pat = make_teacher("Ms. Pat Adult")
    assert Desk(head).load(archive(SCHOOL)) == {"Math (M2)": ["Ben", "Cy"], "Room 4, east": ["Ana"]}
    assert teachers() == {"Math (M2)": head, "Room 4, east": pat}
    assert not re.search("hunter2|padult", everything_stored())
    assert Student.objects.get(email__iexact="aruiz@school.example").given_name == "Ana"


def test_two_teachers_sections_of_one_name_are_two_classes(head, teacher, other_teacher):
    text = 'Name,Period,Teacher\nAna,P1,"Teacher, Owner"\nBen,P1,Other Teacher\nCy,P2,Nobody Here'
    Desk(head).load(text)
    expected = {"P1 (Teacher, Owner)": teacher, "P1 (Other Teacher)": other_teacher, "P2": head}
    assert teachers() == expected


def test_a_teacher_takes_only_their_own_part_of_the_school_s_list(desk, other_teacher):
    text = "Name,Teacher\nAna,Owner Teacher\nBen,Other Teacher\nCy,Nobody Here"
    assert desk.load(text) == {"Owner Teacher": ["Ana"]}


def test_a_teacher_cannot_reach_a_colleague_or_their_class(desk, outsider, other_teacher):
    Student.objects.update(sis_id="9")
    assert "Room 2" not in desk.give(LIST + "\nZed Sample,9,Wrens").says
    larks, owls, _wrens = (row[1] for row in desk.page.context["sections"].rows())
    desk.send(**{larks: f"teacher:{other_teacher.pk}", owls: f"class:{outsider.school_class_id}"})
    assert desk.confirm(leaver=outsider.pk) == {"Room 2": ["Zed"]}


def test_the_administrator_updates_a_colleague_s_class_and_sees_no_other_child(head, desk):
    desk.load(LIST + "\nEve Hidden,5,Owls")
    office = Desk(head).give(LIST + "\nDee Fox,4,Owls")
    assert "1 whom only the class’s teachers can see" in office.says
    assert "Hidden" not in office.says
    assert office.confirm()["Owls"] == ["Ana", "Ben", "Dee", "Eve"]
    assert not head.classes.exists()
    eve = Student.objects.get(given_name="Eve")
    assert office.load(LIST + "\nDee Fox,4,Owls", leaver=eve.pk)["Owls"] == ["Ana", "Ben", "Dee"]


def test_a_class_archived_since_the_preview_is_not_filled(desk):
    desk.load(LIST)
    desk.give(LIST + "\nDee Fox,4,Owls")
    Class.objects.get(name="Owls").archive()
    assert CHANGED in desk.press_import().says
    assert Student.objects.count() == 3


@pytest.mark.parametrize("count", [2, 8])
def test_a_list_given_again_costs_the_same_for_each_class(desk, count):
    text = "Name,Section\n" + "\n".join(f"Ana {c * 3},Room {c}" for c in "BCDFGHJK"[:count])
    desk.load(text)
    with patch.object(_ClassIndex, "_fit", autospec=True, side_effect=_ClassIndex._fit) as fit:
        page = desk.give(text).page.text
    assert fit.call_count == count
    # Once in its own section's menu, and once in the list that the menus share.
    assert page.count('<option value="class:') == 2 * count


def test_with_no_script_a_section_s_menu_can_be_listed_whole(desk, school_class):
    larks, _owls = (row[1] for row in desk.give(LIST).page.context["sections"].rows())
    page = desk.send(whole_menu=larks).page.text
    assert f'"class:{school_class.pk}"' in page.split(f'name="{larks}"')[1].split("</select>")[0]


def test_a_whole_school_s_choices_fit_in_one_form(desk):
    assert desk.load(LIST, **{f"row-{number}": "new" for number in range(5000)}) == CLASSES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana Ruiz\nBen Marsh", "who is in which class"),
        ("Name,Class\n" + "".join(f"Ana,C{number}\n" for number in range(301)), "300 sections"),
    ],
    ids=["none", "many"],
)
def test_an_unusable_list_names_the_cause(desk, text, cause):
    assert cause in desk.give(text).says
