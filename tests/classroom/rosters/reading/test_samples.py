import pytest

from classroom.rosters.reading.document import RosterError
from classroom.rosters.reading.roster import ColumnsUnclear, Field, ListedChild, Reason
from tests.classroom.rosters.reading.helpers import EXPECTED, SAMPLES, names, pasted, sample

UNHEADED = "surname-like-a-heading.txt"


@pytest.mark.parametrize("file", [file for file in EXPECTED if file != UNHEADED])
def test_each_sample_gives_its_names(file):
    assert names(sample(file)) == EXPECTED[file]


@pytest.mark.parametrize("first", range(len(EXPECTED[UNHEADED])))
def test_a_surname_like_a_heading_loses_no_row_wherever_it_stands(first):
    lines = (SAMPLES / UNHEADED).read_text(encoding="utf-8").splitlines()
    text = "\n".join(lines[first:] + lines[:first])
    with pytest.raises(ColumnsUnclear, match="no headings"):
        pasted(text)
    roster = pasted(text, columns={Field.GIVEN_NAME: 0, Field.FAMILY_NAME: 1})
    assert sorted(names(roster)) == sorted(EXPECTED[UNHEADED])


@pytest.mark.parametrize(
    ("file", "identifiers"),
    [
        (
            "canvas.csv",
            {"canvas_id": "4100", "sis_id": "004100", "login": "u4100", "section": "Period 1"},
        ),
        ("clever-students.csv", {"sis_id": "4100", "email": "s4100@school.example"}),
        ("google-classroom.csv", {"email": "s4100@school.example"}),
        ("moodle.csv", {"email": "s4100@school.example", "section": "Blue"}),
        (
            "oneroster-users.csv",
            {"sis_id": "4100", "login": "u4100", "email": "s4100@school.example"},
        ),
        ("address-line.txt", {"email": "s4100@school.example"}),
        ("blackboard.csv", {"sis_id": "4100", "login": "u4100"}),
        ("copied-from-pdf.txt", {}),
        (
            "oneroster-1.2.zip",
            {"sis_id": "4100", "login": "u4100", "email": "s4100@school.example"},
        ),
        ("powerschool.csv", {"sis_id": "4100"}),
        ("titled.xlsx", {"sis_id": "4100"}),
        ("titled.xls", {"sis_id": "4100"}),
        ("titled.ods", {"sis_id": "4100"}),
    ],
)
def test_only_the_name_and_identifiers_are_kept(file, identifiers):
    assert sample(file).children[0] == ListedChild("José", "Muñoz", **identifiers)


def test_rows_left_out_come_with_their_number_and_reason():
    assert [(row.row, row.label, row.reason) for row in sample("canvas.csv").left_out] == [
        (2, "", Reason.NO_NAME),
        (3, "Points Possible", Reason.HEADING),
        (10, "Test Student", Reason.TEST_STUDENT),
    ]
    assert [(row.row, row.label, row.reason) for row in sample("oneroster-users.csv").left_out] == [
        (2, "Pat Adult", Reason.NOT_A_STUDENT),
        (9, "Gone Away", Reason.NOT_ENROLLED),
        (10, "Kin Folk", Reason.NOT_A_STUDENT),
    ]


def test_the_preview_shows_columns_but_no_private_cells():
    roster = sample("clever-students.csv")
    assert roster.columns == {
        Field.SIS_ID: 1,
        Field.FAMILY_NAME: 2,
        Field.GIVEN_NAME: 3,
        Field.EMAIL: 6,
    }
    samples = {column.heading: column.samples for column in roster.all_columns}
    assert samples["First_name"] == ("José", "Søren", "Aoife")
    assert samples["Password"] == samples["DOB"] == samples["IEP_status"] == ()


@pytest.mark.parametrize("length", range(1, 9))
def test_the_lines_above_powerschool_s_list_name_no_child(length):
    lines = (SAMPLES / "powerschool.csv").read_text(encoding="utf-8").splitlines()
    with pytest.raises(RosterError, match="no names"):
        pasted("\n".join(lines[:length]))
