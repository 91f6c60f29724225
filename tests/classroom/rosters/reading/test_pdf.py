import pytest

from classroom.rosters.reading.document import RosterError
from classroom.rosters.reading.roster import ColumnsUnclear, Field
from tests.classroom.rosters.reading.helpers import name_parts, names, pasted

BOTH = [("Sam", "Lee"), ("Mary Jane", "van der Berg")]


@pytest.mark.parametrize(
    "text",
    [
        "Last Name First Name Grade DOB\nLee Sam 3 4/1/18\nvan der Berg Mary Jane 3 4/2/18",
        "Room 12\nSurname Forename Gr Sex\nLee Sam 3 M\nvan der Berg Mary Jane 3 F\nPage 1",
        "# ID Last Name First Name Gender\n1 004100 Lee Sam M\n2 004101 van der Berg Mary Jane F",
        "Nom Prénom Classe\nLee Sam CE2\nvan der Berg Mary Jane CE2",
        "Apellidos Nombre Grado\nLee Sam 3\nvan der Berg Mary Jane 3",
        "Student First Name Last Name Grade\nSam Lee 3\nMary Jane van der Berg 3",
        "004100 Lee, Sam 3 M 4/1/18\n004101 van der Berg, Mary Jane 3 F 4/2/18",
        "Lee, Sam K Male 4/1/21\nvan der Berg, Mary Jane K Female 4/2/21",
        "First Name\nSam\nMary Jane\nLast Name\nLee\nvan der Berg\nGrade\n3\n3",
        "Room 12\nLast Name\nLee\nvan der Berg\n\nFirst Name\nSam\nMary Jane",
        "Name\nLee, Sam\nvan der Berg, Mary Jane\nGender\nM\nF",
        "Last Name\nFirst Name\nGrade\nLee\nSam\n3\nvan der Berg\nMary Jane\n3",
    ],
)
def test_a_table_that_has_lost_its_columns(text):
    assert name_parts(pasted(text)) == BOTH


def test_capitals_show_the_family_name_only_if_most_rows_have_them():
    assert names(pasted("1 LEE Sam 3 M\n2 LE GALL Ana 3 F")) == ["Sam LEE", "Ana LE GALL"]
    assert names(pasted("TJ Lee\nAna Ray")) == ["TJ Lee", "Ana Ray"]
    assert names(pasted("TJ Lee")) == ["TJ Lee"]
    assert names(pasted("SAM LEE <s@school.example>")) == ["SAM LEE"]
    assert pasted("LEE Sam <s@school.example>").children[0].email == "s@school.example"


def test_a_numbered_list_in_two_columns_loses_nobody():
    text = "Room 12\n1. Sam Lee 4. Di Fox\n2. Ana Ray 5. Eve Gil\n3. Cy Dow"
    assert names(pasted(text)) == ["Sam Lee", "Ana Ray", "Cy Dow", "Di Fox", "Eve Gil"]


def test_columns_of_different_lengths_are_not_paired():
    with pytest.raises(RosterError, match="cannot be paired"):
        pasted("First Name\nSam\nAna\nLast Name\nLee")


def test_two_titles_are_not_two_columns():
    assert names(pasted("Homeroom\nStudents\nSam Lee\nAna Ray")) == ["Sam Lee", "Ana Ray"]


def test_halves_of_names_in_another_order_are_asked_about():
    text = " Sam 3 M 4/1/18,1 Lee\n Mary Jane 3 F 4/2/18,2 van der Berg"
    with pytest.raises(ColumnsUnclear):
        pasted(text)
    assert name_parts(pasted(text, columns={Field.GIVEN_NAME: 0, Field.FAMILY_NAME: 1})) == BOTH
