import re

import pytest
from django.urls import reverse

from classroom.people import enrollment
from classroom.people.models import Student
from classroom.years.models import Leaver
from tests.cast import make_class, make_student
from tests.classroom.people.visiting import everything_stored
from tests.classroom.rosters.desk import Desk
from tests.classroom.rosters.reading.helpers import EXPECTED, SAMPLES


@pytest.fixture
def desk(teacher, school_class):
    return Desk(teacher, school_class)


def test_a_canvas_file_is_previewed_and_then_stored_with_its_identifiers(desk):
    assert "A test student" in desk.give((SAMPLES / "canvas.csv").read_bytes()).says
    assert not Student.objects.exists()
    assert desk.confirm() == EXPECTED["canvas.csv"]
    first = Student.objects.values_list("canvas_id", "sis_id", "login").order_by("pk")[0]
    assert first == ("4100", "004100", "u4100")


def test_importing_again_adds_the_newcomer_and_removes_nobody(desk):
    desk.load("Ada Quill\nBen Marsh\nAoife O'Neil")
    secrets = Student.objects.order_by("pk").values_list("pk", "pictures", "badge")
    before = list(secrets.all())
    page = desk.give("ADA QUILL\nAoife O’Neil\nCleo Fern").says
    assert "1 new · 2 already in it" in page
    assert "Who has left Room 1? Ben Marsh" in page
    assert desk.confirm() == ["Ada Quill", "Ben Marsh", "Aoife O'Neil", "Cleo Fern"]
    assert list(secrets.all())[:3] == before


def test_a_child_who_is_missing_can_be_marked_as_a_leaver(desk, student, classmate):
    desk.give("Name,Status\nAda Sample,Active\nBen Sample,Withdrawn")
    assert "Ben Sample, who the list says has left" in desk.says
    assert desk.confirm(leaver=[student.pk, classmate.pk]) == ["Ada Sample"]
    assert Leaver.objects.get().student == classmate
    assert desk.load("Ada Sample\nBen Sample") == ["Ada Sample"], "an old list brings nobody back"


@pytest.mark.parametrize("text", ["Ada Quill\nBen Marsh", "Name,ID\nAda Quill,1\nBen Marsh,2"])
def test_a_moved_child_is_not_offered_as_new(desk, teacher, text):
    desk.load(text)
    enrollment.move(Student.objects.get(given_name="Ada"), make_class(teacher, "Room 9"))
    assert "they stay in Room 9" in desk.give(text).says
    assert desk.confirm() == ["Ben Marsh"]
    assert desk.load(text, {"Ada Quill": "A different child"}) == ["Ben Marsh", "Ada Quill"]


def test_a_child_now_with_another_teacher_is_neither_shown_nor_changed(
    desk, student, other_teacher
):
    Student.objects.update(sis_id="secret-id")
    enrollment.move(student, make_class(other_teacher, "Hidden Herons"))
    page = desk.give(f"Name,Email\n{student.name},ada@school.example").says
    assert "the class of Other Teacher" in page
    assert not re.search("Hidden Herons|secret-id|move them", page)
    (line,) = desk.page.context["questions"]
    assert desk.confirm(**{line.name: f"join-{student.pk}"}) == []
    assert Student.objects.get().email == ""


def test_two_children_of_one_name_stay_two(desk):
    assert desk.load("Ana Lopez\nAna Lopez") == ["Ana Lopez"] * 2
    assert desk.load("Ana Lopez\nAna Lopez") == ["Ana Lopez"] * 2
    assert desk.load("Ana Lopez\nAna Lopez\nAna Lopez") == ["Ana Lopez"] * 3


def test_the_teacher_can_say_that_a_known_name_is_a_new_child(desk, student):
    assert desk.load("Ada Sample", {"Ada Sample": "A different child"}) == ["Ada Sample"] * 2


def test_one_identifier_is_never_given_to_two_children(desk, school_class):
    make_student(school_class, "Ada", sis_id="4001")
    assert "A different child" not in desk.give("Name,Student ID\nAda Sample,4001").says
    assert desk.confirm() == ["Ada Sample"]


def test_siblings_who_share_an_email_are_two_children(desk, school_class):
    make_student(school_class, "Ada", "Quill", email="quills@home.example")
    names = desk.load("Name,Email\nBen Quill,quills@home.example\nAda Quill,quills@home.example")
    assert names == ["Ada Quill", "Ben Quill"]


def test_a_child_typed_in_by_name_gains_identifiers(desk, student):
    assert desk.load("Name,Student ID\nAda Sample,007") == ["Ada Sample"]
    assert Student.objects.get().sis_id == "007"


def test_one_section_can_be_chosen(desk):
    assert "has 2 sections" in desk.give("Name,Section\nAda Quill,P1\nBen Marsh,P2").says
    assert desk.send(section="P2").confirm() == ["Ben Marsh"]


def test_columns_can_be_changed_and_stay_changed(desk):
    desk.give("First name,Last name,Section\nQuill,Ada,P1\nMarsh,Ben,P2")
    desk.send(own_columns="true", column_given_name=1, column_family_name=0)
    assert desk.send(section="P1").confirm() == ["Ada Quill"]


def test_an_ambiguous_list_asks_for_its_columns(desk):
    assert "not clear which column" in desk.give("Quill\tAda\tOwls\nMarsh\tBen\tLarks").says
    assert 'name="confirm"' not in desk.page.text
    desk.send(own_columns="true", column_given_name=1, column_family_name=0)
    assert desk.confirm() == ["Ada Quill", "Ben Marsh"]


def test_another_encoding_can_be_chosen(desk):
    desk.give("Name\nŁucja Wałęsa\nMałgorzata Żółć".encode("cp1250"))
    assert desk.send(encoding="cp1250").confirm() == ["Łucja Wałęsa", "Małgorzata Żółć"]


def test_a_status_that_is_not_known_is_asked_about(desk):
    assert "“ Code 7 ” (1)" in desk.give("Name,Status\nAda Quill,Active\nBen Marsh,Code 7").says
    assert desk.send(gone="Code 7").confirm() == ["Ada Quill"]


def test_unused_columns_and_rows_are_never_stored(desk):
    desk.give(b"Name,Password,Role\nAda Quill,hunter2,student\nPat Adult,x,teacher").send()
    assert "Quill" not in everything_stored()
    assert desk.confirm() == ["Ada Quill"]
    assert not re.search("hunter2|Pat Adult", everything_stored())


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"%PDF-1.7\n\0\1", "PDF"), (b"a" * (5 * 1024**2 + 1), "larger than 5 MB")],
    ids=["empty", "pdf", "large"],
)
def test_an_unusable_file_names_the_cause(desk, content, cause):
    assert cause in desk.give(content).page.context["form"].errors.as_text()


def test_a_tampered_preview_stores_nothing(desk):
    sent_to = desk.give("Ada Quill").press_import(upload="made up").page.url
    assert "Paste or upload the list again" in desk.client.get(sent_to).text
    assert not Student.objects.exists()


def test_a_new_class_with_names_that_are_here_gets_a_preview(desk, student):
    form = {"name": "Room 9", "time_zone": "UTC", "language": "en", "secret": "pictures"}
    page = desk.client.post(
        reverse("rosters:new-class"), form | {"names": student.name}, follow=True
    )
    assert "Is this the same child?" in page.text
    assert Student.objects.count() == 1
