import io
import re
import zipfile
from datetime import datetime
from html import unescape
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from python_calamine import CalamineWorkbook

from classroom.assignments.models import Adjustment, Assignment
from classroom.people import enrollment
from classroom.reports.exports import formats
from games.tables.models import Answer
from tests.cast import client_for, make_class, make_student
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.integrations.lti.making import make_course, make_platform, shared_peer
from tests.classroom.reports.making import csv_rows, get, record_answers
from tests.reading import words

CHICAGO = ZoneInfo("America/Chicago")


@pytest.fixture
def export(teacher, school_class):
    """The rows of a file of the class."""

    def export(kind, **query):
        content = get(teacher, "reports:export", school_class, format=kind, **query).content
        if not kind.endswith("xlsx"):
            return csv_rows(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return book.get_sheet_by_index(0, load_merged_cells=False).to_python()

    return export


def test_missing_games_count_as_zero_only_when_asked(export, school_class, student, classmate):
    record_game(make_assignment(school_class, games_required=3), student, 90)
    for kind in ("gradebook-csv", "gradebook-xlsx"):
        assert [row[2] for row in export(kind)[1:]] == ["", ""]
    assert [row[2] for row in export("gradebook-csv", missing_as_zero="on")[1:]] == ["30", ""]
    assert [row[2] for row in export("gradebook-xlsx", missing_as_zero="on")[1:]] == [30, ""]


def test_a_deadline_moved_across_the_clock_change(
    export, teacher, school_class, student, classmate
):
    assignment = make_assignment(
        school_class,
        opens_at=datetime(2020, 1, 1, tzinfo=CHICAGO),
        due_at=datetime(2027, 3, 10, 23, 59, tzinfo=CHICAGO),
    )
    Assignment.objects.update(due_at=datetime(2027, 3, 17, 23, 59, tzinfo=CHICAGO))
    just_in_time = datetime(2027, 3, 17, 23, 58, tzinfo=CHICAGO)
    seat = record_answers(assignment, student, "1 + 1 = 2", finished_at=just_in_time)
    Answer.objects.update(answered_at=just_in_time)
    record_game(assignment, classmate, 80, finished_at=datetime(2027, 3, 18, tzinfo=CHICAGO))

    for kind in ("gradebook-csv", "gradebook-xlsx"):
        states = [row[3] for row in export(kind)]
        assert states == ["Practice: status (due 2027-03-17 23:59)", "Done", "Late"]
    row = dict(zip(*export("answers-csv"), strict=True))
    assert (row["Due"], row["Answered"]) == ("2027-03-17 23:59", "2027-03-17 23:58")
    row = dict(zip(*export("answers-xlsx"), strict=True))
    assert (str(row["Due"]), str(row["Answered"])) == ("2027-03-17 23:59:00", "2027-03-17 23:58:00")

    for name, *owners in [
        ("reports:gradebook", school_class),
        ("reports:student", student),
        ("reports:work", assignment, student),
    ]:
        assert "Mar 17, 11:59 p.m." in get(teacher, name, *owners).text, name
    for name, *owners, time in [
        ("assignmentscores_changelist", "11:59"),
        ("assignmentscores_change", assignment, "11:59"),
        ("gamescore_changelist", "11:58"),
        ("gamescore_change", seat, "11:58"),
    ]:
        assert f"Mar 17, 2027, {time} p.m." in get(teacher, f"admin:reports_{name}", *owners).text


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1", "{=1}", "a;=1", "<r><f>1</f></r>"]
)
def test_text_like_a_formula_stays_text(export, teacher, school_class, text):
    school_class.name = f'{text}"\r\n/../é'
    school_class.save()
    child = make_student(school_class, text, "", sis_id=text, section=text, email="a@example.org")
    record_answers(make_assignment(school_class, title=text), child, "1 + 1 = 2")

    for kind in ("gradebook-csv", "answers-csv", "canvas", "moodle"):
        pieces = [piece for row in export(kind) for cell in row for piece in cell.split(";")]
        assert not [piece for piece in pieces if piece.strip().startswith(tuple("=+-@＝"))]
    for kind in ("gradebook-xlsx", "answers-xlsx"):
        assert export(kind)[1][1] == text
        response = get(teacher, "reports:export", school_class, format=kind)
        sheet = zipfile.ZipFile(io.BytesIO(response.content)).read("xl/worksheets/sheet1.xml")
        assert b"<f" not in sheet
        file_name = response["Content-Disposition"].removeprefix("attachment; filename*=utf-8''")
        assert file_name[0].isalnum()
        assert not set(file_name) & set('=+@/"\n')


def test_answers_keep_numbers_as_numbers(export, student, assignment):
    claims = ["4 − 9 = 5 subtracted_backwards", "-7 ÷ 2 = -7/2"]
    record_answers(assignment, student, *claims, set_aside=True)
    columns = ["Question", "Right answer", "Answer given", "Correct", "Slip", "Set aside"]

    def picked(kind):
        heading, *rows = export(kind)
        return [[row[heading.index(column)] for column in columns] for row in rows]

    assert picked("answers-csv") == [
        ["4 − 9", "-5", "5", "no", "Subtracted in the wrong order", "yes"],
        ["'-7 ÷ 2", "−7⁄2", "−7⁄2", "yes", "", "yes"],
    ]
    assert picked("answers-xlsx")[0][1:3] == [-5, 5]


def test_canvas_gets_its_own_identifiers_or_none(export, teacher, school_class, assignment):
    ids = {"canvas_id": "41", "sis_id": "0041", "login": "u41", "section": "Period 1"}
    record_game(assignment, make_student(school_class, "José", "Muñoz", **ids), 87.5)
    excused = make_student(school_class, "Kim", "Lee")
    Adjustment.objects.create(assignment=assignment, student=excused, excused=True)
    make_student(school_class, "Sam", "Twin", sis_id="7")
    make_student(school_class, "Sam", "Twin", namesake=2)

    assert export("canvas", with_blanks=1) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Practice"],
        ["    Points Possible", "", "", "", "", "100"],
        ["Muñoz, José", "41", "0041", "u41", "Period 1", "88"],
        ["Lee, Kim", "", "", "", "", "EX"],
        ["Twin, Sam", "", "7", "", "", ""],
    ]
    page = words(get(teacher, "reports:export", school_class))
    assert "No ID, and a classmate of the same name: Sam Twin (2)" in page


def test_canvas_headings_are_distinct_and_mean_nothing_to_canvas(export, school_class):
    titles = ["Final Score practice", "Quad (12)", "Quad", "quad"]
    *_others, last = [make_assignment(school_class, title=title) for title in titles]
    assert export("canvas", with_blanks=1)[0][5:] == [
        "Final-Score practice",
        "Quad [12]",
        "Quad",
        "quad #2",
    ]
    assert export("canvas", assignment=last.pk, with_blanks=1)[0][5:] == ["quad #2"]


def test_moodle_leaves_out_whom_it_cannot_match(export, teacher, school_class, student, assignment):
    record_game(assignment, make_student(school_class, "Bo", email="bo@school.example"), 70)
    make_student(school_class, "Cy", email="home@school.example")
    make_student(school_class, "Di", email="HOME@school.example")

    assert export("moodle") == [["Email address", "Practice"], ["bo@school.example", "70"]]
    page = words(get(teacher, "reports:export", school_class))
    assert "No school email: Ada Sample" in page
    assert "The same school email as a classmate: Cy Sample, Di Sample" in page


def test_moodle_uses_the_identifier_that_most_children_have(export, school_class, assignment):
    make_student(school_class, "Bo", sis_id="007", email="bo@school.example")
    make_student(school_class, "Cy", sis_id="008")
    assert [row[0] for row in export("moodle", with_blanks=1)] == ["ID number", "007", "008"]


def test_a_bad_request_is_told_why(teacher, school_class, student, outsider, monkeypatch):
    def refusal(**query):
        response = get(teacher, "reports:export", school_class, **query)
        assert response.status_code == 400
        return response.text

    assert "no such kind of file" in refusal(format="pdf")
    theirs = make_assignment(outsider.school_class)
    assert "not one of the available choices" in refusal(format="canvas", assignment=theirs.pk)
    record_answers(make_assignment(school_class), student, "1 + 1 = 2", "1 + 2 = 3")
    monkeypatch.setattr(formats, "XLSX_ROWS", 2)
    assert "more answers than Excel can hold" in refusal(format="answers-xlsx")


@pytest.mark.parametrize("kind", ["canvas", "moodle"])
def test_no_file_for_a_platform_has_a_blank(teacher, school_class, kind):
    ana, bo = (make_student(school_class, name, sis_id=name) for name in ("Ana", "Bo"))
    both, one, also_both, _none = (make_assignment(school_class, title=t) for t in "ABCD")
    for assignment, child in (both, ana), (both, bo), (one, bo), (also_both, ana), (also_both, bo):
        record_game(assignment, child, 70)

    page = get(teacher, "reports:export", school_class, format=kind)
    links = re.findall(r'href="(\?[^"]*column=[^"]*)"', page.text)
    files = [client_for(teacher).get(page.wsgi_request.path + unescape(link)) for link in links]

    start = 5 if kind == "canvas" else 1
    grades = [[row[start:] for row in csv_rows(file.content)] for file in files]
    assert [[row for row in rows if "100" not in row] for rows in grades] == [
        [["B"], ["70"]],
        [["A", "C"], ["70", "70"], ["70", "70"]],
    ]


def test_a_column_that_a_linked_course_is_sent_is_in_no_file_for_it(export, school_class):
    child = make_student(school_class, "Ana", sis_id="1")
    linked, other = (make_assignment(school_class, title=title) for title in ("Linked", "Other"))
    for assignment in linked, other:
        record_game(assignment, child, 70)
    peer = shared_peer()
    make_course(peer, make_platform(peer), school_class).columns.create(assignment=linked)
    assert export("moodle") == [["ID number", "Other"], ["1", "70"]]
    assert "Linked" in export("gradebook-csv")[0]


def test_every_answer_includes_those_between_games(export, student, other_teacher):
    def answer(text, expected, given, fact=""):
        terms = {"skill": "like-fractions", "fact": fact, "answered_at": timezone.now()}
        student.questions.create(text=text, expected=expected, given=given, **terms)

    answer("1/4 + 2/4", "3/4", None)
    answer("7 × 8", 56, 56, fact="7 × 8")
    enrollment.move(student, make_class(other_teacher))
    answer("6 × 9", 54, 54, fact="6 × 9")

    heading, *rows = export("answers-csv")
    columns = [heading.index(name) for name in ("Game", "Right answer", "Answer given", "Correct")]
    assert [[row[column] for column in columns] for row in rows] == [
        ["Placement", "3⁄4", "", "no"],
        ["Warm-up", "56", "56", "yes"],
    ]
    assert {len(row) for row in rows} == {len(heading)}
