import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.classroom.rosters.reading.helpers import EXPECTED, SAMPLES


def test_json_needs_no_data_folder(tmp_path, pytestconfig):
    environment = os.environ | {
        "CARDINAL_DATA_DIR": str(tmp_path / "data"),
        "DJANGO_SETTINGS_MODULE": "classroom.settings",
    }
    output = subprocess.check_output(
        [
            sys.executable,
            pytestconfig.rootpath / "manage.py",
            "read_roster",
            SAMPLES / "canvas.csv",
            "--json",
        ],
        env=environment,
    )
    students = json.loads(output)
    assert [child["name"] for child in students] == EXPECTED["canvas.csv"]
    assert students[0]["sis_id"] == "004100"
    assert list(tmp_path.iterdir()) == []


def test_names_are_printed_under_an_ascii_locale(tmp_path, pytestconfig):
    file = tmp_path / "list.csv"
    file.write_text("Name,Class\nJosé Muñoz,Año 3\nSam Lee,Año 4", encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    manage = pytestconfig.rootpath / "manage.py"
    output = subprocess.check_output(
        [sys.executable, manage, "read_roster", file, "--section", "Año 3"],
        env=os.environ | ascii_only | {"DJANGO_SETTINGS_MODULE": "classroom.settings"},
    )
    assert output.decode() == "José Muñoz\n"


def test_plain_output_keeps_rows_left_out_apart(capsys):
    call_command("read_roster", SAMPLES / "canvas.csv", section="Period 1")
    output = capsys.readouterr()
    assert output.out.splitlines() == EXPECTED["canvas.csv"]
    assert "Left out row 10 (A test student): Test Student" in output.err


def test_unknown_statuses_are_named_beside_the_json(tmp_path, capsys):
    (tmp_path / "list.csv").write_text("Name,Status\nAna,HB\nBen,HB\nCy,Active")
    call_command("read_roster", tmp_path / "list.csv", json=True)
    output = capsys.readouterr()
    assert [child["name"] for child in json.loads(output.out)] == ["Ana", "Ben", "Cy"]
    assert output.err == "Unknown status, kept as enrolled: HB (rows: 2)\n"


@pytest.mark.parametrize(
    ("name", "cause"), [("missing.csv", "Cannot read"), ("empty.csv", "no names")]
)
def test_bad_input_gets_one_message(tmp_path, name, cause):
    (tmp_path / "empty.csv").touch()
    with pytest.raises(CommandError, match=cause):
        call_command("read_roster", tmp_path / name)
