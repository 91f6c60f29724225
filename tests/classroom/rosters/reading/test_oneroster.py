from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.rosters.reading.children import find_children
from classroom.rosters.reading.document import RosterError
from classroom.rosters.reading.files import read_file
from classroom.rosters.reading.roster import Reason, Section
from tests.classroom.rosters.reading.helpers import SCHOOL, archive, names, sample


@pytest.mark.parametrize("folder", ["", "export/"])
def test_students_come_with_their_present_classes(folder):
    document = read_file(archive({folder + name: text for name, text in SCHOOL.items()}))
    roster = find_children(document)
    sections = [tuple(section.name for section in sections) for sections in roster.memberships]
    assert [section.teacher for section in roster.memberships[0]] == [
        "Pat Adult <padult@school.example>",
        "",
    ]
    assert dict(zip(names(roster), sections, strict=True)) == {
        "Ana Ruiz": ("Room 4, east", "Math (M1)"),
        "Ben Marsh": ("Math (M2)",),
        "Cy Dow": ("Math (M2)",),
    }
    assert [row.label for row in roster.left_out] == ["Pat Adult", "Gone Away"]
    assert names(find_children(document, section="Math (M1)")) == ["Ana Ruiz"]
    assert "hunter2" not in repr(document)


def test_version_1_1_has_the_role_beside_the_name():
    users = "sourcedId,role,givenName,familyName\n1,student,Ana,Ruiz\n2,guardian,Kin,Folk"
    assert names(find_children(read_file(archive({"users.csv": users})))) == ["Ana Ruiz"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"roles.csv": ""}, "roles.csv missing"),
        ({"classes.csv": "sourcedId\nc1"}, "classes.csv has no column “title”"),
        ({"users.csv": 'sourcedId,givenName,familyName\n1,"Ana,Ruiz\n2,Ben,Marsh'}, "damaged"),
        ({"roles.csv": " " * 51 * 1024**2}, "too large"),
        ({"roles.csv": "userSourcedId,role,endDate\n1,student,6/7/26"}, "line 2 .*“6/7/26”"),
        ({"roles.csv": "userSourcedId,role,endDate\n1,student,2001-01-01"}, "has ended"),
    ],
    ids=["roles", "column", "quote", "size", "date", "past"],
)
def test_a_faulty_zip_names_the_cause(change, cause):
    with pytest.raises(RosterError, match=cause):
        read_file(archive(SCHOOL | change))


def day(offset):
    return timezone.localdate() + timedelta(days=offset)


def dated(terms, enrollments, terms_heading="termSourcedIds"):
    """Each term has a class of its name, and "year" is a class in all of them."""
    files = {
        "users.csv": "sourcedId,role,givenName,familyName\n"
        "ana,student,Ana,\nben,student,Ben,\npat,teacher,Pat,Adult\nkim,teacher,Kim,Grown",
        "academicSessions.csv": "sourcedId,startDate,endDate\n"
        + "".join(f"{term},{day(start)},{day(end)}\n" for term, (start, end) in terms.items()),
        "classes.csv": f'sourcedId,title,{terms_heading}\nyear,year,"{",".join(terms)}"\n'
        + "".join(f"{term},{term},{term}\n" for term in terms),
        "enrollments.csv": "classSourcedId,userSourcedId,role,beginDate,endDate,primary\n"
        + "\n".join(enrollments),
    }
    return find_children(read_file(archive(files)))


@pytest.mark.parametrize("heading", ["termSourcedIds", "sessionSourcedIds"])
@pytest.mark.parametrize(
    ("terms", "chosen"),
    [
        ({"a": (-300, -60), "b": (-60, 60), "c": (60, 200)}, "b"),
        ({"a": (-300, -60), "b": (20, 150), "c": (150, 300)}, "b"),
        ({"a": (-90, 0), "b": (0, 90)}, "b"),
        ({"a": (-90, 1), "b": (1, 90)}, "a"),
    ],
    ids=["midyear", "august", "first day", "last day"],
)
def test_a_child_is_in_the_current_term_or_else_the_next(terms, chosen, heading):
    roster = dated(terms, [f"{title},ana,student" for title in ("year", *terms)], heading)
    assert [section.name for section in roster.memberships[0]] == ["year", chosen]


def test_an_enrollment_s_own_dates_count_within_its_term():
    enrollments = [
        f"a,ana,student,,{day(0)}",
        f"b,ana,student,{day(0)},",
        f"year,ana,student,{day(1)},",
        f"a,ben,student,,{day(0)}",
        f"b,pat,teacher,{day(30)},,true",
        "b,kim,teacher",
    ]
    roster = dated({"a": (-90, 90), "b": (-90, 90)}, enrollments)
    assert roster.memberships == ((Section("b", "Kim Grown"),),)
    assert [child.name for child in roster.gone] == ["Ben"]


def test_a_child_who_starts_later_is_not_lost():
    roster = dated({"a": (-90, 90)}, ["a,ana,student", f"a,ben,student,{day(7)},"])
    assert names(roster) == ["Ana", "Ben"]
    assert roster.memberships == ((Section("a"),),) * 2


def test_last_year_s_class_of_the_same_title_does_not_rename_this_year_s():
    files = SCHOOL | {
        "academicSessions.csv": "sourcedId,startDate,endDate\nold,2000-08-20,2001-06-10",
        "classes.csv": "sourcedId,title,termSourcedIds\nc1,Math,old\nc2,Math,",
    }
    assert find_children(read_file(archive(files))).sections == ("Math",)


def test_a_child_whose_role_has_ended_has_gone():
    roster = sample("sds-2.1-leaver.zip")
    assert [(child.name, child.sis_id) for child in roster.gone] == [("Omar Finch", "501")]
    assert [row.reason for row in roster.left_out] == [Reason.NOT_ENROLLED]
