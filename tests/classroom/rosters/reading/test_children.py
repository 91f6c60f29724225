import pytest

from classroom.rosters.reading.document import RosterError
from classroom.rosters.reading.roster import ColumnsUnclear, Field, Reason
from tests.classroom.rosters.reading.helpers import name_parts, names, pasted


@pytest.mark.parametrize(
    "text",
    [
        "Student's First Name *,LAST-NAME\nJosé,Muñoz",
        "Parent name,Teacher name,Student name\nKin Folk,Pat Adult,José Muñoz",
        "Name,First name,Last name\nPepe,José,Muñoz",
        "Student name,First name\nJosé Muñoz,José",
        '"Name (Last, First)"\n"Muñoz, José"',
        "Apellidos;Nombre\nMuñoz;José",
        "Nombre del alumno;Correo electrónico\nJosé Muñoz;",
        "Apellidos y nombre\nMuñoz, José",
        "Nom;Prénom\nMuñoz;José",
        "Nom de l’élève;Classe\nJosé Muñoz;CE2",
        "Nom Prénom\nMuñoz José",
        "Name;Vorname\nMuñoz;José",
        "Vorname;Nachname\nJosé;Muñoz",
        "Schüler/in\nJosé Muñoz",
        "Nome;Sobrenome\nJosé;Muñoz",
        "Nome do aluno;Turma\nJosé Muñoz;3A",
        "Name (parent),Name (as on the register)\nKin Folk,José Muñoz",
        "Etunimi (FIRST_NAME),Sukunimi (LAST_NAME)\nJosé,Muñoz",
        "الاسم الأول,اسم العائلة\nJosé,Muñoz",
        "学生姓名\nJosé Muñoz",
        "ID,Email,Kiddo\n1,j@school.example,José Muñoz",
    ],
)
def test_headers(text):
    assert name_parts(pasted(text)) == [("José", "Muñoz")]


def test_family_names_of_several_words():
    assert names(pasted("Nombre,Primer apellido,Segundo apellido\nAna,Ruiz,Gil")) == [
        "Ana Ruiz Gil"
    ]
    assert name_parts(pasted("Nom Prénom\nLE GALL Anne Marie")) == [("Anne Marie", "LE GALL")]


@pytest.mark.parametrize(
    "text",
    [
        "Apellidos,Nombre,Correo,Tarea\nEntrega,,,8 ene 2027\n"
        "Puntaje,,,100\nLee,Sam,s@school.example,9",
        "Student,ID,SIS User ID,Section,Quiz\nPunti possibili,,,,10\n"
        '"Lee, Sam",1,,A,8\n"Prueba, Estudiante de",2,,A,',
        "Name,Role\nSam Lee,Student\nPat Adult,Librarian",
        "Name,Rol\nSam Lee,\nPat Adult,Profesora",
        "Name,Status\nSam Lee,Parent agreed\nGone Away,WITHDRAWN",
        "Name,Active\nSam Lee,yes\nGone Away,no",
        "Teacher,Pat Adult\n1,Sam Lee",
        "Values,\nLee, Sam",
        "Last Name,First Name,Email Address,Quiz\nValues,,,\nLee,Sam,s@school.example,9",
        ",Values\nRow Labels,Sum of Score\nSam Lee,3\n(blank),\nGrand Total,3",
        'Teacher Name:,"Adult, Pat"\nAssignment Name:,Quad\n1,"Lee, Sam"',
        "Name,ID\nSam Lee,1\n#N/A,2\n,3",
        "Name\nSam Lee\n" + "long " * 30,
    ],
)
def test_rows_that_are_not_students(text):
    assert names(pasted(text)) == ["Sam Lee"]


def test_two_children_with_one_name_are_both_kept():
    assert names(pasted("Sam Lee\nSam Lee")) == ["Sam Lee", "Sam Lee"]
    assert names(pasted("Name,ID\nSam Lee,1\nSam Lee,2")) == ["Sam Lee", "Sam Lee"]


def test_one_child_listed_twice_is_kept_once_and_found_in_either_section():
    text = "Name,ID,Section\nSam Lee,1,A\nSam Lee,1,B"
    assert [(row.row, row.reason) for row in pasted(text).left_out] == [(3, Reason.REPEATED)]
    assert names(pasted(text)) == names(pasted(text, section="B")) == ["Sam Lee"]


@pytest.mark.parametrize(
    ("cell", "sis_id"),
    [
        ("004100", "004100"),
        ("4100.0", "4100"),
        ('="004100"', "004100"),
        ("'0041", "0041"),
        ("NULL", ""),
        ("1.2E+11", ""),
    ],
)
def test_identifiers_are_text(cell, sis_id):
    assert pasted(f"Name,Student ID\nSam Lee,{cell}").children[0].sis_id == sis_id


def test_an_id_is_canvas_s_only_in_a_canvas_file():
    child = pasted("Student,ID,Section\nSam Lee,7,A").children[0]
    assert (child.canvas_id, child.sis_id) == ("", "7")
    child = pasted("Student,ID,Section\nPoints Possible,,\nSam Lee,7,A").children[0]
    assert (child.canvas_id, child.sis_id) == ("7", "")


def test_a_parent_s_address_is_not_the_student_s():
    assert pasted("Name,Parent email\nSam Lee,home@family.example").children[0].email == ""


def test_choosing_a_section():
    text = "Name,Group\nAna,Blue\nBen,Red\nCy,BLUE"
    roster = pasted(text, section="Blue")
    assert (names(roster), roster.sections) == (["Ana", "Cy"], ("Blue", "Red"))
    with pytest.raises(RosterError, match="no section called “Green”"):
        pasted(text, section="Green")


@pytest.mark.parametrize(
    ("heading", "cells", "sections", "in_a"),
    [
        ("Section", ["A", "A and B", "B", "A, B, and C"], "A|B|C", [0, 1, 3]),
        ("Section", ["B;A", "B", "a"], "B|A", [0, 2]),
        ("Section", ["A and B", "B and C", "A and C"], "A|B|C", [0, 2]),
        ("Section", ["A and B", "C"], "A and B|C", [0]),
        ("Groups", ["A, Owls", "B, Owls", "Larks, A"], "A|Owls|B|Larks", [0, 2]),
        ("Section", ["Art and Music", "A and Art and Music"], "Art and Music|A", [1]),
        ("Homeroom", ["Adult, Pat", "Adult, Sam", "A"], "Adult, Pat|Adult, Sam|A", [2]),
        ("Section", ["B" * 99 + ";A", "A"], "B" * 99 + "|A", [0, 1]),
    ],
)
def test_a_child_in_several_sections_is_found_in_each(heading, cells, sections, in_a):
    children = ["Ana", "Ben", "Cy", "Dee"]
    text = f"Name\t{heading}\n" + "\n".join(map("\t".join, zip(children, cells, strict=False)))
    roster = pasted(text, section="A")
    assert names(roster) == [children[index] for index in in_a]
    assert roster.sections == tuple(sections.split("|"))


def test_choosing_a_section_names_those_who_are_in_none():
    roster = pasted("Name,Section\nAna,A\nBen,\nCy,B", section="A")
    assert [(row.label, row.reason) for row in roster.left_out] == [("Ben", Reason.NO_SECTION)]


def test_brightspace_s_identifiers_are_kept_without_their_marks():
    text = "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#0041,#slee,Lee,Sam,#"
    child = pasted(text).children[0]
    assert (child.sis_id, child.login) == ("0041", "slee")


def test_a_numbered_status_means_gone_only_in_powerschool_s_column():
    assert names(pasted("Name,Enroll_Status\nSam Lee,0\nGone Away,2")) == ["Sam Lee"]
    assert names(pasted("Name,Status\nSam Lee,1")) == ["Sam Lee"]


def test_two_columns_without_headings_are_for_the_teacher_to_choose():
    text = "Lee\tSam\nvan der Berg\tMary Jane"
    with pytest.raises(ColumnsUnclear, match="no headings") as caught:
        pasted(text)
    assert [(column.heading, column.samples) for column in caught.value.all_columns] == [
        ("Column 1", ("Lee", "van der Berg")),
        ("Column 2", ("Sam", "Mary Jane")),
    ]
    roster = pasted(text, columns={Field.FAMILY_NAME: 0, Field.GIVEN_NAME: 1})
    assert names(roster) == ["Sam Lee", "Mary Jane van der Berg"]


@pytest.mark.parametrize(
    "text",
    [
        "Lee,Sam\nRay,Ana",
        "Name,Name\nSam Lee,Kin Folk",
        "Last name,Email\nLee,s@school.example",
        "ID,Email,Parent name\n1,s@school.example,Kin Folk",
        "1\n2\n3",
    ],
)
def test_unclear_columns_are_never_guessed(text):
    with pytest.raises(ColumnsUnclear):
        pasted(text)


def test_chosen_columns_replace_the_guess():
    roster = pasted("First,Last,Goes by\nSamuel,Lee,Sam", columns={Field.GIVEN_NAME: 2})
    assert (names(roster), roster.columns) == (["Sam"], {Field.GIVEN_NAME: 2})


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({Field.NAME: 5}, "not in this list"),
        ({Field.NAME: -1}, "not in this list"),
        ({Field.SIS_ID: 1}, "Choose a column"),
        ({Field.NAME: 1}, "Row 2, for one, was left out: No name"),
    ],
)
def test_a_bad_choice_can_be_made_again(columns, cause):
    with pytest.raises(ColumnsUnclear, match=cause):
        pasted("Name,ID\nSam Lee,1", columns=columns)
