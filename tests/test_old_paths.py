"""Each line of released_names.txt is a module of release 1.0.0, and the names that it had."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from classroom.assignments import opening
from games._moved import MOVED
from games.tables import play
from tests.classroom.assignments.making import make_assignment

RELEASED = Path(__file__).with_name("released_names.txt").read_text().splitlines()
quietly = pytest.mark.filterwarnings("ignore:.* has moved to :DeprecationWarning")


@quietly
def test_every_released_name_can_still_be_imported():
    lines = map(str.split, RELEASED)
    gone = [
        (m, name) for m, *names in lines for name in names if not hasattr(import_module(m), name)
    ]
    assert gone == []


@quietly
def test_an_old_path_gives_the_very_same_object():
    assert {old: resolve_name(old) for old in MOVED} == {
        old: resolve_name(new) for old, new in MOVED.items()
    }
    from classroom.activities.lab.views import teacher
    from classroom.reports.lab.views import teacher as old_teacher

    assert old_teacher is teacher


@quietly
def test_what_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("classroom.reports.lab.nothing")
    assert not hasattr(opening, "nothing")


@pytest.mark.parametrize(
    ("line", "new"),
    [
        ("from games.tables.live import touch", "games.live"),
        ("import classroom.reports.charts", "classroom.charts"),
    ],
)
def test_a_script_is_told_the_new_path(line, new):
    ran = subprocess.run([sys.executable, "-c", line], capture_output=True, text=True, check=True)
    assert "<string>:1: DeprecationWarning" in ran.stderr
    assert f"has moved to {new}." in ran.stderr


@quietly
def test_retired_functions_still_work(school_class, student):
    assignment = make_assignment(school_class)
    table = opening.start(assignment, student)
    assert opening.resume_or(assignment, student, lambda: "another") == table
    assert not opening.is_shared(table)
    play.end_table(table)
    assert opening.resume_or(assignment, student, lambda: "another") == "another"
