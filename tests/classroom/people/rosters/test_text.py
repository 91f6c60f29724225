import pytest

from classroom.people.rosters import MAX_BYTES, MAX_ROWS, RosterError, read_text
from tests.classroom.people.rosters.helpers import name_parts, names, pasted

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
        ("Last, Sam", ("Sam", "Last")),
        ("Page, Summer", ("Summer", "Page")),
        ("Null, Nan", ("Nan", "Null")),
        ("Jose\u0301 Mun\u0303oz", ("José", "Muñoz")),
        ("JosÃ© MuÃ±oz", ("José", "Muñoz")),
        ("王小明", ("王小明", "")),
        ("=SUM(A1)", ("=SUM(A1)", "")),
    ],
)
def test_names_keep_their_spelling(line, parts):
    assert name_parts(pasted(line)) == [parts]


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
    assert len(pasted(text).students) == MAX_ROWS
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
