import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people import enrollment
from classroom.people.models import Student
from tests.cast import client_for, make_class, make_student
from tests.classroom.people.visiting import everything_stored, url
from tests.classroom.rosters.reading.helpers import EXPECTED, SAMPLES


class Importer:
    """Goes through the pages of an import, sending back what each one carries."""

    def __init__(self, teacher, school_class):
        self.client, self.school_class = client_for(teacher), school_class

    def post(self, route, fields):
        self.page = self.client.post(url(route, self.school_class.pk), fields, follow=True)
        return self.page

    def carried(self, name):
        found = re.search(f'name="{name}" value="(.*?)"', self.page.text)
        return {name: html.unescape(found[1])}

    def paste(self, text):
        return self.post("add-students", {"names": text})

    def upload(self, content):
        return self.post("add-students", {"file": SimpleUploadedFile("list", content)})

    def choose(self, **choices):
        fields = self.carried("sheet") | self.carried("own_columns") | choices
        return self.post("preview-students", fields)

    def confirm(self, **fields):
        self.post("confirm-students", self.carried("students") | fields)
        return [student.name for student in self.school_class.students.order_by("pk")]

    def add(self, text):
        self.paste(text)
        return self.confirm()


@pytest.fixture
def importer(teacher, school_class):
    return Importer(teacher, school_class)


def test_a_canvas_file_is_previewed_and_then_stored_with_its_identifiers(importer):
    page = importer.upload((SAMPLES / "canvas.csv").read_bytes())
    assertContains(page, "A test student")
    assert not Student.objects.exists()
    assert importer.confirm() == EXPECTED["canvas.csv"]
    first = Student.objects.values_list("canvas_id", "sis_id", "login").order_by("pk")[0]
    assert first == ("4100", "004100", "u4100")


def test_importing_again_adds_the_newcomer_and_removes_nobody(importer):
    importer.add("Ada Quill\nBen Marsh\nAoife O'Neil")
    secrets = list(Student.objects.order_by("pk").values_list("pk", "pictures", "badge"))
    page = importer.paste("ADA QUILL\nAoife O’Neil\nCleo Fern")
    assertContains(page, "New (1)")
    assertContains(page, "Already in the class (2)")
    assert importer.confirm() == ["Ada Quill", "Ben Marsh", "Aoife O'Neil", "Cleo Fern"]
    assert (
        list(Student.objects.order_by("pk").values_list("pk", "pictures", "badge"))[:3] == secrets
    )


def test_those_no_longer_on_the_list_are_named_and_stay(importer, student):
    page = importer.paste("Cleo Fern")
    assertContains(page, "In the class, but not on this list (1)")
    assertContains(page, url("student", student.pk))
    assert importer.confirm() == [student.name, "Cleo Fern"]


@pytest.mark.parametrize("text", ["Ada Quill\nBen Marsh", "Name,ID\nAda Quill,1\nBen Marsh,2"])
def test_a_moved_child_is_not_offered_as_new(importer, teacher, text):
    importer.add(text)
    enrollment.move(Student.objects.get(given_name="Ada"), make_class(teacher, "Room 9"))
    page = importer.paste(text)
    assertContains(page, "New (0)")
    assertContains(page, "Room 9")
    assert importer.confirm() == ["Ben Marsh"]
    importer.paste(text)
    assert importer.confirm(namesake="0") == ["Ben Marsh", "Ada Quill"]


def test_a_child_now_with_another_teacher_is_neither_shown_nor_changed(
    importer, student, other_teacher
):
    enrollment.move(student, make_class(other_teacher, "Hidden Herons"))
    page = importer.paste(f"Name,Email\n{student.name},ada@school.example")
    assertContains(page, "Another teacher’s class")
    assertNotContains(page, "Hidden Herons")
    assert importer.confirm() == []
    assert Student.objects.get().email == ""


def test_a_namesake_in_another_of_the_teacher_s_classes_is_new(importer, teacher):
    make_student(make_class(teacher, "Room 9"), "Ada", "Quill")
    assert importer.add("Ada Quill") == ["Ada Quill"]


def test_a_child_with_a_classmate_s_number_and_another_name_can_be_added(importer):
    importer.add("Name,ID\nAda Quill,1")
    assertContains(importer.paste("Name,ID\nBen Marsh,1"), "here as Ada Quill")
    assert importer.confirm(namesake="0") == ["Ada Quill", "Ben Marsh"]


def test_two_children_of_one_name_stay_two(importer):
    assert importer.add("Ana Lopez\nAna Lopez") == ["Ana Lopez"] * 2
    assert importer.add("Ana Lopez\nAna Lopez") == ["Ana Lopez"] * 2
    assert importer.add("Ana Lopez\nAna Lopez\nAna Lopez") == ["Ana Lopez"] * 3


def test_the_teacher_can_say_that_a_known_name_is_a_new_child(importer, student):
    importer.paste("Ada Sample")
    assert importer.confirm(namesake=["0", "nonsense"]) == ["Ada Sample"] * 2


def test_one_identifier_is_never_given_to_two_children(importer, school_class):
    make_student(school_class, "Ada", sis_id="001")
    assertNotContains(importer.paste("Name,Student ID\nAda Sample,001"), 'name="namesake"')
    assert importer.confirm(namesake="0") == ["Ada Sample"]


def test_an_identifier_counts_for_more_than_a_name(importer, school_class):
    make_student(school_class, "Addie", "Quill", sis_id="001")
    make_student(school_class, "Ben", "Marsh", sis_id="002")
    names = importer.add("Name,Student ID\nAdelaide Quill,001\nBen Marsh,003")
    assert names == ["Addie Quill", "Ben Marsh", "Ben Marsh"]


def test_siblings_who_share_an_email_are_two_children(importer, school_class):
    make_student(school_class, "Ada", "Quill", email="quills@home.example")
    names = importer.add("Name,Email\nBen Quill,quills@home.example\nAda Quill,quills@home.example")
    assert names == ["Ada Quill", "Ben Quill"]


def test_a_child_typed_in_by_name_gains_identifiers(importer, student, outsider):
    importer.add("Name,Student ID\nAda Sample,007\nZed Sample,008")
    stored = dict(Student.objects.values_list("pk", "sis_id"))
    assert (stored[student.pk], stored[outsider.pk], len(stored)) == ("007", "", 3)


def test_one_section_can_be_chosen(importer):
    assertContains(importer.paste("Name,Section\nAda Quill,P1\nBen Marsh,P2"), "has 2 sections")
    importer.choose(section="P2")
    assert importer.confirm() == ["Ben Marsh"]


def test_columns_can_be_changed_and_stay_changed(importer):
    importer.paste("First name,Last name,Section\nQuill,Ada,P1\nMarsh,Ben,P2")
    columns = {"column_given_name": 1, "column_family_name": 0, "column_section": 2}
    importer.choose(own_columns="true", **columns)
    importer.choose(section="P1", **columns)
    assert importer.confirm() == ["Ada Quill"]


def test_an_ambiguous_list_asks_for_its_columns(importer):
    page = importer.paste("Quill\tAda\tOwls\nMarsh\tBen\tLarks")
    assertContains(page, "not clear which column")
    assertNotContains(page, 'id="confirm"')
    importer.choose(own_columns="true", column_given_name=1, column_family_name=0)
    assert importer.confirm() == ["Ada Quill", "Ben Marsh"]


def test_unused_columns_and_rows_are_never_stored(importer):
    importer.upload(b"Name,Password,Role\nAda Quill,hunter2,student\nPat Adult,x,teacher")
    importer.choose()
    assert "Quill" not in everything_stored()
    assert importer.confirm() == ["Ada Quill"]
    assert not re.search("hunter2|Pat Adult", everything_stored())


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"%PDF-1.7\n\0\1", "PDF"), (b"a" * (5 * 1024**2 + 1), "larger than 5 MB")],
    ids=["empty", "pdf", "large"],
)
def test_an_unusable_file_names_the_cause(importer, content, cause):
    assert cause in importer.upload(content).context["form"].errors.as_text()


@pytest.mark.parametrize("route", ["preview-students", "confirm-students"])
def test_a_tampered_preview_stores_nothing(importer, route):
    importer.paste("Ada Quill")
    swapped = {"sheet": importer.carried("students")["students"], "students": "made up"}
    assertContains(importer.post(route, swapped), "Paste or upload the list again")
    assert not Student.objects.exists()
