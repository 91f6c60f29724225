"""What the words in a header mean, in the languages and systems that rosters come from.

A heading must match as a whole, so "Parent name" and "Contact_email" mean nothing here.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto

from .document import MAX_TITLE_ROWS, Row
from .names import bare, is_note, is_plain_name
from .roster import Field


class Clue(Enum):
    """A column that helps to read the others, but that a teacher cannot choose."""

    CANVAS_ID = auto()
    PERSON_ROLE = auto()
    STATUS = auto()
    ENABLED = auto()
    ROW_NUMBER = auto()
    PRIVATE = auto()
    SOMEONE_ELSE = auto()


STUDENT = (
    "students?|pupils?|learners?|child(?:ren|s)?|alumn[oa]s?|alumnoa|estudiantes?|eleves?"
    "|etudiante?s?|schue?ler(?:s|in|innen)?|alun[oa]s?|estudantes?|studente|leerling"
    "|(?:ال)?(?:طالبة?|طلاب|تلميذة?|تلاميذ)|学生|學生|ученик|учень|학생|hocsinh"
)

# Patterns for `bare` headings. Where several columns could serve, the earlier pattern wins.
_HEADINGS: dict[Field | Clue, str] = {
    Field.GIVEN_NAME: """(legal)?(first|given|fore|christian)names? first fname given firstnm
        nombredepila primernombre prenoms? vornamen? primeironome nomeproprio voornaam imie
        fornamn fornavn имя імя الاسمالاول 名 名字 rufname preferredfirstname""",
    Field.FAMILY_NAME: """(legal)?(last|family|sur)names? last lname lastnm apellidos?
        primerapellido apellidopaterno apellido1 nomdefamille nachname familienname sobrenomes?
        apelidos? ultimonome cognome achternaam nazwisko efternamn etternavn фамилия прізвище
        اسمالعايلة اللقب 姓 姓氏""",
    Field.SECOND_FAMILY_NAME: "segundoapellido apellidomaterno apellido2 second(last|sur)name",
    Field.REVERSED_NAME: """(name)?last(name)?first(name)?(mi?|middle)? sortablename
        surname(fore|first|given)name apellidos?y?nombres? nom(et)?prenoms?
        (nach)?name(und)?vorname sobrenomee?nome фио піб""",
    Field.NAME: f"""(full|whole|complete|legal)names? nombrecompleto nomcomplet nomecompleto
        vollstandigername (name)?first(name)?(and)?last(name)? nombres?y?apellidos?
        prenom(et)?nom vor(name)?(und)?nachname nomee?sobrenome names? nombres? noms? nomes?
        namen naam (ال)?اسم(الكامل)? اسماء 姓名 氏名 名前 이름 성명 hovaten hoten שם नाम
        displayname {STUDENT}""",
    Field.SIS_ID: """sisuserid sisid idnumber (?:student|pupil)(number|num|no|nr) localid
        (?:student|pupil)id(number)? orgdefinedid identifier matricula matricule numerodeid
        numerodidentification idnummer numerodeidentificacao upn sourcedid id permid userid
        identificador identifiant 学号 (ال)?رقمالطالب""",
    Field.LOGIN: """sisloginid username login(id|name)? userprincipalname (nombrede)?usuario
        nomdutilisateur benutzername anmeldename (nomede)?(usuario|utilizador)
        اسمالمستخدم 用户名""",
    Field.EMAIL: """(school|primary|google)?e?mail(address|adresse)?
        (direccionde)?correo(electronico)?
        (adresse(de)?)?(courriel|e?mail) enderecodee?mail البريدالالكتروني (电子)?邮箱""",
    Field.SECTION: """section(s|name)? class(es|name)? periods? homeroom groups? seccion(es)?
        clases? grupos? classe groupes? klassen? gruppen? turmas? secao الشعبة الفصل 班级""",
    Clue.CANVAS_ID: "canvas(user)?id",
    Clue.PERSON_ROLE: "(user)?roles? usertype type rol rolle papel funcao",
    Clue.STATUS: "(enroll?(ment)?)?(status|state) estado statut situacao",
    Clue.ENABLED: "enabled(user)? (is)?active enrolled availability activo actif aktiv ativo",
    Clue.ROW_NUMBER: "no nr num number numero",
    Clue.PRIVATE: """.*(password|passwort|contrasena|motdepasse|senha).* dob pin ssn iep.* sped.*
        .*(birth|nacimiento|naissance|geburt|nascimento|medical|allerg).*""",
    Clue.SOMEONE_ELSE: """(parent|guardian|teacher|contact|mother|father|emergency|staff).*
        (padre|madre|tutor|profesor|docente|responsable|enseignant|eltern|lehrer|professor).*""",
}
# "Student name" and "Nombre del alumno" mean what "Name" does.
_WHOSE_BEFORE = f"(?:{STUDENT}|stud?)?"
_WHOSE_AFTER = f"(?:(?:del?|dela|do|da|des|of|ofthe)?(?:{STUDENT}))?(?:required|optional)?"
_PATTERNS = [
    (meaning, re.compile(f"{_WHOSE_BEFORE}(?:{pattern}){_WHOSE_AFTER}"))
    for meaning, patterns in _HEADINGS.items()
    for pattern in patterns.split()
]
_ANY_PATTERN = re.compile("|".join(pattern.pattern for _, pattern in _PATTERNS))
_TEACHER = re.compile(
    "(homeroom|class)?(teacher|instructor|profesora?|docente|enseignante?|lehrer(in)?|lehrkraft)s?"
    "((full)?name|(?P<account>e?mail(address)?|username|login))?"
)
_WITH_REMARK = re.compile(r"(.+?)[(\[](\D+)[)\]]\W*")
_HEADINGS_THAT_ARE_NAMES = {"child", "childs", "last", "first", "given", "nome"}

NAME_FIELDS = (Field.NAME, Field.REVERSED_NAME, Field.GIVEN_NAME, Field.FAMILY_NAME)


def read_heading(heading: str) -> tuple[Field | Clue | None, int]:
    """What a heading means, and its rank among others that mean the same. Lower is better."""
    if len(heading) >= 60:
        return None, 0
    meaning, rank = _look_up(heading)
    if meaning or not (parts := _WITH_REMARK.fullmatch(heading)):
        return meaning, rank
    # "Given name (GIVEN_NAME)" means what either half does, but "Name (parent)" is not the child's.
    label, remark = _look_up(parts[1]), _look_up(parts[2])
    is_code = "_" in parts[2]
    meaning, rank = remark if remark[0] is Clue.SOMEONE_ELSE or (is_code and remark[0]) else label
    return (meaning, rank + len(_PATTERNS)) if meaning else (None, 0)


def _look_up(heading: str) -> tuple[Field | Clue | None, int]:
    letters = bare(heading.replace("#", "number"))
    if _ANY_PATTERN.fullmatch(letters):
        for rank, (meaning, pattern) in enumerate(_PATTERNS):
            if pattern.fullmatch(letters):
                return meaning, rank
    return None, 0


def is_run_of_headings(line: str) -> bool:
    """As in "Name Grade Birth date", a header with only spaces between its headings."""
    parts = line.split()[:30]
    known = sum(bool(read_heading(part)[0]) or is_note(part) for part in parts)
    return known > max(2, len(parts) / 2)


def puts_family_name_first(line: str) -> bool:
    """True of "Last Name First Name Grade", "Nom Prénom Classe" and "Apellidos Nombre Grado"."""
    if not is_run_of_headings(line):
        return False
    meanings = [read_heading(part)[0] for part in line.split()[:30]]
    parts = (Field.GIVEN_NAME, Field.FAMILY_NAME)
    # Where only one part is named, a plain "Nom" or "Nombre" is the other.
    wanted = parts if set(parts) <= set(meanings) else NAME_FIELDS
    order = [meaning for meaning in meanings if meaning in wanted]
    return len(order) > 1 and (order[0] is Field.FAMILY_NAME or order[-1] is Field.GIVEN_NAME)


def find_teacher_column(headings: Sequence[str]) -> int | None:
    """An address or a username says who the teacher is more surely than a name."""
    found = [
        (not match["account"], index)
        for index, heading in enumerate(headings)
        if (match := _TEACHER.fullmatch(bare(heading)))
    ]
    return min(found)[1] if found else None


def find_header(rows: Sequence[Row]) -> Row | None:
    """The row that says what the columns are, under any titles."""
    best, best_merit = None, (False, 0, 0)
    for position, row in enumerate(rows[:MAX_TITLE_ROWS]):
        meanings = {read_heading(cell)[0] for cell in row.cells} - {None}
        named = not meanings.isdisjoint(NAME_FIELDS)
        heads_names = named and not (_could_be_child(row) or _follows_names(row, rows[:position]))
        has_several = len(meanings - {Clue.PRIVATE, Clue.SOMEONE_ELSE}) > 1
        merit = (named, len(meanings), sum(map(bool, row.cells)))
        if (heads_names or has_several) and merit > best_merit:
            best, best_merit = row, merit
    return best


def _follows_names(row: Row, above: Sequence[Row]) -> bool:
    """A lone "Students" partway down a list must not turn the children above it into titles."""
    if any(row.cells[1:]):
        width = sum(map(bool, row.cells))
        return any(sum(map(bool, line.cells)) == width and _is_only_names(line) for line in above)
    return sum(is_plain_name(line.cell(0)) and not is_note(line.cell(0)) for line in above) > 3


def _is_only_names(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return not is_note(" ".join(filled)) and all(
        is_plain_name(cell) and not read_heading(cell)[0] for cell in filled
    )


def _could_be_child(row: Row) -> bool:
    """Last and Child are surnames, and "Student, Test" is no header either."""
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 2 and bare(filled[1]) == "test":
        return True
    others = [cell for cell in filled if bare(cell) not in _HEADINGS_THAT_ARE_NAMES]
    if any(read_heading(cell)[0] for cell in others):
        return False
    return any(is_plain_name(cell) and not is_note(cell) for cell in others)
