import pytest

from classroom.rosters.reading.roster import ListedChild, Reason
from tests.classroom.rosters.reading.helpers import names, pasted


def with_status(status, heading="Status"):
    return pasted(f"Name\t{heading}\nSam Lee\t\nAna Ray\t{status}")


@pytest.mark.parametrize(
    "status",
    [
        *("Graduate", "GRADUATED", "Alumni", "DropOut", "Dropped out", "W - Withdrawn", "Leaver"),
        *("Not Attending", "No longer enrolled", "not currently active", "Excluded", "Expelled"),
        *("Deceased", "Moved away", "Transfer out", "No show", "Former student", "Off roll"),
        *("Dado de baja", "Egresada", "No matriculado", "Radiée", "Décédé", "Ausgetreten"),
    ],
)
def test_a_child_who_has_gone_is_left_out(status):
    roster = with_status(status)
    assert (names(roster), roster.unknown_statuses) == (["Sam Lee"], {})
    assert roster.gone == (ListedChild("Ana", "Ray"),)
    assert [(row.label, row.reason) for row in roster.left_out] == [
        ("Ana Ray", Reason.NOT_ENROLLED)
    ]


@pytest.mark.parametrize(
    "status",
    [
        "Active",
        "Currently enrolled",
        "Re-enrolled",
        "Transferred in",
        "Alumno activo",
        "Inscrite",
        "-",
    ],
)
def test_a_child_who_is_here_needs_no_question(status):
    roster = with_status(status)
    assert (names(roster), roster.unknown_statuses) == (["Sam Lee", "Ana Ray"], {})


@pytest.mark.parametrize(
    "status", ["W", "2", "Moved up", "Transfer", "Undergraduate", "Not graduated", "Not yet active"]
)
def test_any_other_status_is_asked_about(status):
    roster = with_status(status)
    assert (names(roster), roster.unknown_statuses) == (["Sam Lee", "Ana Ray"], {status: 1})


def test_powerschool_s_preregistered_child_has_not_gone():
    assert with_status("0", "Enroll_Status").unknown_statuses == {}
    assert with_status("-1", "Enroll_Status").unknown_statuses == {"-1": 1}


def test_the_state_in_an_address_is_no_status():
    assert with_status("TX", "State").unknown_statuses == {}
    assert names(with_status("inactive", "State")) == ["Sam Lee"]


def test_the_teacher_says_which_unknown_statuses_mean_gone():
    text = "Name,Status,Class\nAna,W,A\nBen,W,A\nCy,HB,A\nDee,X,B"
    roster = pasted(text, gone_statuses=("W",))
    assert (names(roster), [child.name for child in roster.gone]) == (["Cy", "Dee"], ["Ana", "Ben"])
    assert [row.reason for row in roster.left_out] == [Reason.NOT_ENROLLED] * 2
    assert roster.unknown_statuses == {"W": 2, "HB": 1, "X": 1}
    assert pasted(text, section="B").unknown_statuses == {"X": 1}


@pytest.mark.parametrize("section", [None, "A"])
def test_a_child_with_a_current_row_too_has_not_gone(section):
    text = """Name,ID,Class,Status
        Ana Ray,1,A,Dropped
        Ana Ray-Fox,1,B,Active
        Ben Dow,,A,Dropped
        BEN DOW,2,B,Active
        Sam Lee,3,A,Active
        Sam Lee,4,A,Dropped
        Sam Lee,4,B,Dropped"""
    roster = pasted(text, section=section)
    assert [(child.name, child.sis_id) for child in roster.gone] == [("Sam Lee", "4")]
