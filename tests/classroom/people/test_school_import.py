import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people import enrollment
from classroom.people.destinations import Destinations
from classroom.people.matching import students_with_address
from classroom.people.models import Class, Student
from classroom.people.school_import import carry_out, make_plan
from classroom.rosters.reading.school import by_section
from tests.cast import client_for, make_class, make_student, make_teacher
from tests.classroom.people.visiting import everything_stored, url
from tests.classroom.rosters.reading.helpers import SCHOOL, archive, pasted

pytestmark = pytest.mark.django_db

LIST = "Name,ID,Section\nAna Ruiz,1,Owls\nBen Marsh,2,Owls\nCy Dow,3,Larks"
CLASSES = {"Larks": ["Cy"], "Owls": ["Ana", "Ben"]}


class Desk:
    """Sends back what the preview's form holds, as a browser would."""

    def __init__(self, teacher):
        self.client = client_for(teacher)

    def upload(self, content):
        file = SimpleUploadedFile(
            "list", content if isinstance(content, bytes) else content.encode()
        )
        fields = {"file": file, "time_zone": "America/Denver", "language": "es"}
        self.page = self.client.post(url("import-classes"), fields)
        return self.page

    def press_import(self, **changes):
        fields = dict(re.findall('name="(carried|confirm)" value="(.*?)"', self.page.text))
        for name, options in re.findall('name="(section_.*?)">(.*?)</select', self.page.text, re.S):
            fields[name] = "".join(re.findall('value="([^"]*)" selected', options))
        if 'name="move_others" checked' in self.page.text:
            fields["move_others"] = "on"
        self.sent = {name: html.unescape(value) for name, value in fields.items()} | changes
        self.page = self.client.post(url("confirm-classes"), self.sent)
        return self.page

    def load(self, content, **changes):
        self.upload(content)
        if changes:
            assertContains(self.press_import(**changes), "have changed since that preview")
        assert self.press_import().url == url("classes")
        return classes()


def classes():
    return {
        each.name: [student.given_name for student in each.students.all()]
        for each in Class.objects.current()
    }


def teachers():
    return {each.name: each.teachers.get() for each in Class.objects.all()}


@pytest.fixture
def desk(teacher):
    return Desk(teacher)


@pytest.fixture
def head():
    return make_teacher("Head Sample", is_administrator=True)


def test_sections_become_classes_after_a_preview(desk, teacher):
    assertContains(desk.upload(LIST), "New classes: 2. New students: 3.")
    assert not re.search("Ruiz|Owls", everything_stored())
    desk.press_import()
    assert classes() == CLASSES
    assert set(teacher.classes.values_list("time_zone", "language")) == {("America/Denver", "es")}


@pytest.mark.parametrize("text", [LIST, re.sub(r",(ID|\d)", "", LIST)])
def test_the_same_list_again_changes_nothing(desk, text):
    desk.load(text)
    before = list(Student.objects.values())
    desk.client.post(url("confirm-classes"), desk.sent)
    Class.objects.filter(name="Owls").update(name="Renamed")
    assert desk.load(text) == {"Larks": ["Cy"], "Renamed": ["Ana", "Ben"]}
    assert list(Student.objects.values()) == before


def test_two_imports_planned_at_once_add_everyone_once(teacher):
    listed = by_section(pasted(LIST))
    plans = [make_plan(teacher, listed, Destinations(teacher, listed).guesses) for _ in range(2)]
    for plan in plans:
        carry_out(plan, {})
    assert (classes(), Class.objects.count()) == (CLASSES, 2)


@pytest.mark.parametrize("ids", [True, False])
def test_an_update_adds_and_moves_but_removes_nobody(desk, ids):
    update = "Name,ID,Section\nAna Ruiz,1,Larks\nCy Dow,3,Larks\nDee Fox,4,Owls"
    first, update = (text if ids else re.sub(r",(ID|\d)", "", text) for text in (LIST, update))
    desk.load(first)
    ana = Student.objects.get(given_name="Ana")
    assertContains(desk.upload(update), "Not on the list, and staying:</strong> Ben Marsh")
    assert desk.load(update) == {"Larks": ["Ana", "Cy"], "Owls": ["Ben", "Dee"]}
    assert Student.objects.get(given_name="Ana").badge == ana.badge


def test_a_teacher_s_own_move_is_undone_only_when_asked(desk):
    desk.load(LIST)
    enrollment.move(Student.objects.get(given_name="Ana"), Class.objects.get(name="Larks"))
    assert desk.load(LIST) == {"Larks": ["Ana", "Cy"], "Owls": ["Ben"]}
    assert desk.load(LIST, move_others="on") == CLASSES


def test_a_child_handed_to_another_teacher_cannot_be_taken_back(desk, other_teacher):
    desk.load(LIST)
    enrollment.move(Student.objects.get(given_name="Ana"), make_class(other_teacher, "Herons"))
    assertNotContains(desk.upload(LIST), "Herons")
    desk.press_import(move_others="on")
    assert classes() == {"Herons": ["Ana"], "Larks": ["Cy"], "Owls": ["Ben"]}


def test_last_year_s_children_keep_their_accounts(desk, school_class):
    ana = make_student(school_class, "Ana", "Ruiz", sis_id="1")
    make_student(school_class, "Zed", "Other", sis_id="2")
    school_class.archive()
    assert desk.load(LIST) == CLASSES
    ana.refresh_from_db()
    assert (ana.school_class.name, bool(ana.moved_up_at)) == ("Owls", True)
    assert school_class.students.get().given_name == "Zed"


def test_a_class_typed_in_by_name_is_recognized_and_gains_identifiers(desk, school_class):
    make_student(school_class, "Ana", "Ruiz")
    make_student(school_class, "Ben", "Marsh")
    assert desk.load(LIST) == {"Larks": ["Cy"], "Room 1": ["Ana", "Ben"]}
    assert [each.sis_id for each in school_class.students.all()] == ["1", "2"]


def test_a_child_in_two_sections_has_one_class_and_keeps_it(desk):
    text = LIST + "\nAna Ruiz,1,Larks\nDee Fox,4,"
    page = desk.upload(text)
    assertContains(page, "In more than one section (1)")
    assertContains(page, "In no chosen section (1)")
    assert desk.load(text, section_1="") == {"Larks": ["Ana", "Cy"]}
    assert desk.load(text) == {"Larks": ["Ana", "Cy"], "Owls": ["Ben"]}


def test_the_administrator_gives_each_class_of_a_oneroster_zip_to_its_teacher(head):
    pat = make_teacher("Ms. Pat Adult")
    assert Desk(head).load(archive(SCHOOL)) == {"Math (M2)": ["Ben", "Cy"], "Room 4, east": ["Ana"]}
    assert teachers() == {"Math (M2)": head, "Room 4, east": pat}
    assert not re.search("hunter2|padult", everything_stored())
    assert students_with_address("aruiz@School.example").get().given_name == "Ana"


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
    assertNotContains(desk.upload(LIST + "\nZed Sample,9,Wrens"), "Room 2")
    theirs = {
        "section_0": f"teacher:{other_teacher.pk}",
        "section_1": f"class:{outsider.school_class_id}",
    }
    desk.press_import(move_others="on", **theirs)
    desk.press_import()
    assert classes() == {"Room 2": ["Zed"], "Wrens": ["Zed"]}


def test_the_administrator_updates_a_colleague_s_class_and_sees_no_other_child(head, desk):
    desk.load(LIST + "\nEve Hidden,5,Owls")
    office = Desk(head)
    page = office.upload(LIST + "\nDee Fox,4,Owls")
    assertContains(page, "1 not on the list")
    assertNotContains(page, "Hidden")
    office.press_import()
    assert classes()["Owls"] == ["Ana", "Ben", "Dee", "Eve"]
    assert not head.classes.exists()


def test_a_class_archived_since_the_preview_is_not_filled(desk):
    desk.load(LIST)
    desk.upload(LIST + "\nDee Fox,4,Owls")
    Class.objects.get(name="Owls").archive()
    assertContains(desk.press_import(), "have changed since that preview")
    assert Student.objects.count() == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana Ruiz\nBen Marsh", "who is in which class"),
        ("Name,Class\n" + "".join(f"Ana,C{number}\n" for number in range(301)), "300 sections"),
    ],
    ids=["none", "many"],
)
def test_an_unusable_list_names_the_cause(desk, text, cause):
    assertContains(desk.upload(text), cause)


def test_a_tampered_preview_stores_nothing(desk):
    desk.upload(LIST)
    assert desk.press_import(carried="made up").url == url("import-classes")
    assert not Class.objects.exists()


def test_an_address_finds_only_its_own_child_in_a_current_class(school_class, teacher):
    ana = make_student(school_class, "Ana", login="ARuiz")
    ben = make_student(school_class, "Ben", login="ben", email="marsh@school.example")
    make_student(school_class, "Cy")
    old = make_class(teacher, "Last year")
    make_student(old, "Ben", email="marsh@school.example")
    old.archive()
    assert students_with_address(" Marsh@school.example").get() == ben
    assert students_with_address("aruiz@school.example", or_username=True).get() == ana
    assert not students_with_address("aruiz@school.example")
    for address in ("", "@school.example", "ben@school.example"):
        assert not students_with_address(address, or_username=True)
