import pytest

from classroom.rosters.reading.document import MAX_BYTES, MAX_ROWS, RosterError
from classroom.rosters.reading.text import read_text
from tests.classroom.rosters.reading.helpers import name_parts, names, pasted

BOTH = [("Sam", "Lee"), ("Mary Jane", "van der Berg")]


@pytest.mark.parametrize(
    "text",
    [
        "Sam Lee\nMary Jane van der Berg",
        "\r\n  Sam\xa0 Lee \r\r\n\tMary Jane van der Berg\u200b\n\n",
        "Lee, Sam\nvan der Berg, Mary Jane",
        "Lee, Sam\nMary Jane van der Berg",
        "Lee, Sam\nvan der Berg,Mary Jane",
        '"Lee, Sam"\n"van der Berg, Mary Jane"',
        "1. Sam Lee\n2. Mary Jane van der Berg",
        "9) Lee, Sam\n10) van der Berg, Mary Jane",
        "1 Sam Lee\n2 - Mary Jane van der Berg",
        "1.\tSam Lee\n2.\tMary Jane van der Berg",
        "• Sam Lee\n- Mary Jane van der Berg",
        "Sam Lee,\nMary Jane van der Berg,",
        "Sam Lee;\nMary Jane van der Berg",
        '"Sam Lee\nMary Jane van der Berg',
        "```\nSam Lee\nMary Jane van der Berg\n```",
        "Room 12\nSam Lee\nMary Jane van der Berg\n2 students",
        "Ms. Adult's class\nSam Lee\nMary Jane van der Berg\nTotal: 2",
        "Tuesday helpers\n\nSam Lee\nMary Jane van der Berg",
        "Blue Herons\n\nLee, Sam\nvan der Berg, Mary Jane",
        "Names\nLee, Sam\nvan der Berg, Mary Jane",
        "Name,ID\nLee, Sam,1\nvan der Berg, Mary Jane,2",
        "Lee, Sam,4100\nvan der Berg, Mary Jane,4101",
        "4100\tSam Lee\tBlue\n4101\tMary Jane van der Berg\tBlue",
        "Sam Lee <s@school.example>\nMary Jane van der Berg <m@school.example>",
        "Last, First\nLee, Sam\nvan der Berg, Mary Jane",
        "| First | Last |\n|---|---|\n| Sam | Lee |\n| Mary Jane | van der Berg |",
        'First,Notes,Last\nSam,"two\nlines",Lee\nMary Jane,,van der Berg',
        "First;Last\nSam;Lee\nFirst;Last\nMary Jane;van der Berg\nExported on 2027-01-08",
        "First,Last\nSam,Lee,absent\nMary Jane,van der Berg\nClass,Average\nTotal,2",
        "Sam Lee, Mary Jane van der Berg",
        "Sam Lee; Mary Jane van der Berg",
        "Sam Lee and Mary Jane van der Berg",
        "Room 12\nSam Lee, Mary Jane van der Berg",
        "Lee, Sam; van der Berg, Mary Jane",
        "Lee, Sam <s@school.example>, van der Berg, Mary Jane <m@school.example>",
        '"Lee, Sam" <s@school.example>; "van der Berg, Mary Jane" <m@school.example>;',
        "Sam Lee (invited)\n[no photo]\nMary Jane van der Berg",
        "Sam Lee 4100\nMary Jane van der Berg 4101",
        "Name Grade Gender Birthdate\nLee, Sam 3 M 4/1/18\nvan der Berg, Mary Jane 3 F 4/2/18",
        "Sam Lee M 3 4/1/18\nMary Jane van der Berg F 3 4/2/18\nAs of 1/8/27",
        "1 Lee, Sam 3 M 4/1/18,\n2 van der Berg, Mary Jane 3 F 4/2/18,",
        "Sam Lee,Owls 101\nMary Jane van der Berg,Larks 102",
        "Nimi,ID\nSam Lee,1\nMary Jane van der Berg,2",
        "Students\nNo.,Name\n1,Sam Lee\n2,Mary Jane van der Berg",
    ],
)
def test_ways_of_typing_a_list(text):
    assert name_parts(pasted(text)) == BOTH


@pytest.mark.parametrize("separator", [", ", ",", "; ", "\t"])
def test_a_list_on_one_line(separator):
    assert names(pasted(separator.join(["Ana", "Ben Ray", "Cy"]))) == ["Ana", "Ben Ray", "Cy"]


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("Sam", ("Sam", "")),
        ("Page", ("Page", "")),
        ("SAM LEE", ("SAM", "LEE")),
        ("sam mcDonald", ("sam", "mcDonald")),
        ("Aoife O’Neil", ("Aoife", "O’Neil")),
        ("Sam L.", ("Sam", "L.")),
        ("Van Tran", ("Van", "Tran")),
        ("Ana de la Cruz", ("Ana", "de la Cruz")),
        ("Sam Lee Jr.", ("Sam", "Lee Jr.")),
        ("Sam Lee, Jr.", ("Sam", "Lee Jr.")),
        ("Lee, Jr., Sam", ("Sam", "Lee Jr.")),
        ("Lee, Sam, III", ("Sam", "Lee III")),
        ("Lee, Sam 2", ("Sam 2", "Lee")),
        ("Student 12", ("Student", "12")),
        ("van der Berg, Mary Jane", ("Mary Jane", "van der Berg")),
        ("Ruiz Gil, Ana", ("Ana", "Ruiz Gil")),
        ('"Ruiz Gil, Ana Sofía"', ("Ana Sofía", "Ruiz Gil")),
        ("Lee Jr., Sam T.", ("Sam T.", "Lee Jr.")),
        ("Child, Julia", ("Julia", "Child")),
        ("Last, Sam", ("Sam", "Last")),
        ("Page, Summer", ("Summer", "Page")),
        ("Null, Nan", ("Nan", "Null")),
        ("Jose\u0301 Mun\u0303oz", ("José", "Muñoz")),
        ("王小明", ("王小明", "")),
        ("=SUM(A1)", ("=SUM(A1)", "")),
    ],
)
def test_names_keep_their_spelling(line, parts):
    assert name_parts(pasted(line)) == [parts]


@pytest.mark.parametrize(
    ("text", "children"),
    [
        ("Ava Lee, Ben Ortiz", ["Ava Lee", "Ben Ortiz"]),
        ("Ana, Ben, and Cy", ["Ana", "Ben", "Cy"]),
        ("Boys:\tSam Lee\n\tBen Ray", ["Sam Lee", "Ben Ray"]),
        ("Ana & Ben", ["Ana", "Ben"]),
        ("Ava Lee, Ben Ortiz, Jr., Cy Dow", ["Ava Lee", "Ben Ortiz Jr.", "Cy Dow"]),
        ("Ava Lee, Ben Ortiz,\nCy Dow", ["Ava Lee", "Ben Ortiz", "Cy Dow"]),
        ("Ruiz Gil, Ana Sofía\nLee, Sam", ["Ana Sofía Ruiz Gil", "Sam Lee"]),
        ("Hill, Zoe\u0308 3 F 4/1/18\nLee, Sam 3 M 4/2/18", ["Zoë Hill", "Sam Lee"]),
        ("Sample Kid 101\nSample Kid 102", ["Sample Kid 101", "Sample Kid 102"]),
    ],
)
def test_a_line_gives_as_many_children_as_it_names(text, children):
    assert names(pasted(text)) == children


def test_a_given_name_with_data_after_it_is_not_passed_over():
    with pytest.raises(RosterError, match="which column"):
        pasted("1 Lee\tSam 3 M 4/1/18\n2 Ray\tAna 3 F 4/2/18")


def test_lines_that_could_each_be_one_child_or_two_are_asked_about():
    with pytest.raises(RosterError, match="several children"):
        pasted("Ava Lee, Ben Ortiz\nCy Dow, Di Fox")


@pytest.mark.parametrize(
    "text",
    [
        "First name,Last name",
        "Stu Last Name,Stu First Name,Grade",
        "Student,Score",
        "First name,Last name,ID\n,,1",
        "Student,ID,SIS User ID,Section,Quiz\n,,,,Manual Posting\nPoints Possible,,,,10",
    ],
)
def test_a_list_of_only_headings_says_so(text):
    with pytest.raises(RosterError, match="headings but no names"):
        pasted(text)


def test_a_heading_partway_down_loses_nobody():
    assert names(pasted("Ana\nBen\nCy\nDee\nStudents\nEve")) == ["Ana", "Ben", "Cy", "Dee", "Eve"]


def test_an_empty_row_after_the_first_child_does_not_make_a_title():
    assert names(pasted("Sam Lee\n\nAna Ray\nBen Cole")) == ["Sam Lee", "Ana Ray", "Ben Cole"]


@pytest.mark.parametrize("text", ["", " \n\n", ",,\n,,", "First name,Last name\n"])
def test_a_list_of_nobody_is_refused(text):
    with pytest.raises(RosterError, match="no names"):
        pasted(text)


def test_the_row_limit_counts_neither_the_header_nor_empty_rows():
    text = "Name\n" + "Sam Lee\n\n" * MAX_ROWS
    assert len(pasted(text).children) == MAX_ROWS
    with pytest.raises(RosterError, match="5,000 rows"):
        pasted(text + "Ana Ray")


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        ("a", MAX_BYTES + 1, "5 MB"),
        ("Sam\n", 100_000, "5,000 rows"),
        ("a", 200_000, "too long"),
        ("Sam, ", 300, "one line"),
    ],
)
def test_too_much_text_is_refused_while_reading(piece, times, cause):
    with pytest.raises(RosterError, match=cause):
        read_text(piece * times)
