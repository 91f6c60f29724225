import pytest

from classroom.rosters.reading import RosterError, find_students, read_file
from tests.classroom.rosters.reading.helpers import SCHOOL, archive, names


@pytest.mark.parametrize("folder", ["", "export/"])
def test_students_come_with_their_present_classes(folder):
    sheet = read_file(archive({folder + name: text for name, text in SCHOOL.items()}))
    roster = find_students(sheet)
    sections = [tuple(section.name for section in each) for each in roster.memberships]
    assert [each.teacher for each in roster.memberships[0]] == [
        "Pat Adult <padult@school.example>",
        "",
    ]
    assert dict(zip(names(roster), sections, strict=True)) == {
        "Ana Ruiz": ("Room 4, east", "Math (M1)"),
        "Ben Marsh": ("Math (M2)",),
        "Cy Dow": ("Math (M2)",),
    }
    assert [row.label for row in roster.left_out] == ["Pat Adult", "Gone Away"]
    assert names(find_students(sheet, section="Math (M1)")) == ["Ana Ruiz"]
    assert "hunter2" not in repr(sheet)


def test_version_1_1_has_the_role_beside_the_name():
    users = "sourcedId,role,givenName,familyName\n1,student,Ana,Ruiz\n2,guardian,Kin,Folk"
    assert names(find_students(read_file(archive({"users.csv": users})))) == ["Ana Ruiz"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"roles.csv": ""}, "roles.csv missing"),
        ({"classes.csv": "sourcedId\nc1"}, "classes.csv has no column “title”"),
        ({"users.csv": 'sourcedId,givenName,familyName\n1,"Ana,Ruiz\n2,Ben,Marsh'}, "damaged"),
        ({"roles.csv": " " * 51 * 1024**2}, "too large"),
    ],
    ids=["roles", "column", "quote", "size"],
)
def test_a_faulty_zip_names_the_cause(change, cause):
    with pytest.raises(RosterError, match=cause):
        read_file(archive(SCHOOL | change))
