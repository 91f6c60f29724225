"""Telling names from other text, and given names from family names. Spelling is never changed."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile

SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}

_PARTICLE = re.compile(
    "al|bint?|d[aeiou]|d[ao]s|de[lnr]|della|el|ibn|l[ae]|l[ao]s|st|te[nr]|v[ao]n|zu"
)
_LIST_MARKER = re.compile(
    r"^(?:[-–—*+>] |[-–—•◦▪▫■□●○·‣⁃➢➤→✓✔☐☑\uf0a7\uf0b7] ?|\[[ xX]?\] ?|[a-z]\) "
    r"|[(#]?\d{1,4}(?: ?[-–.):]+ ?| )|\d{5,12} )+"
)
_EMAIL = re.compile(r"(?<![^\s<(])[<(]?([^\s<>()@,;]+@[^\s<>()@,;]+)[>)]?")
_INVITED = re.compile(r"(?<=.)\((invited|pending|invitad[oa]|invitée?|eingeladen)\)$", re.I)
_PLACEHOLDER = re.compile(r"n/a|#n/a|#[a-z/0]+[!?]", re.I)

# Words of titles and footers. Some are surnames too, so one alone proves nothing.
_TITLE_WORD = re.compile(
    "class|classroom|room|grade|period|section|group|year|term|semester|fall|spring|page|list"
    "|names|students|pupils|children|total|count|average|date|points|possible|maths?|homeroom"
    "|school|our|of|the|end|report|boys|girls|confidential|score|gender|sex|age"
    "|clase|grado|grupo|curso|lista|alumnos|estudiantes|fecha|puntos|posibles|promedio|pagina|de"
    "|classe|liste|eleves|des|moyenne|possibles|klasse|schuler|datum|punkte|mogliche|seite|summe"
    "|turma|alunos|pontos|possiveis"
    "|values|grand|row|column|labels|valores|general|valeurs|werte|gesamtergebnis"
)
_NOTE = re.compile(
    r"^(#|//|```)|^\([^()]*\)$|^\[[^][]*\]$|:( |$)|\d[-/.]\d+[-/.]\d|['’]s? (class|room|\d)"
    r"|\b(roster|class ?list|klassenliste"
    r"|(exported|printed|generated|created|updated) (on|by|from|at|\d)|(elementary|primary|middle) "
    r"school|(first|second|third|fourth|fifth|sixth) grade)\b|^(mrs?|ms|miss|teacher)\.? ",
    re.I,
)


def words(text: str) -> list[str]:
    """The words, without case, accents or punctuation."""
    plain = unicodedata.normalize("NFKD", text[:200].casefold())
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", plain))


def bare(text: str) -> str:
    """Only the letters and digits: "E-mail Address" gives "emailaddress"."""
    return "".join(words(text))


def could_be_name(cell: str) -> bool:
    return any(map(str.isalpha, without_extras(cell))) and not _PLACEHOLDER.fullmatch(cell)


def is_plain_name(cell: str) -> bool:
    """A name with no digit. This is for guessing: in a column of names, "Sam 2" is one too."""
    return could_be_name(cell) and not any(map(str.isdigit, without_extras(cell)))


def is_half_of_name(cell: str) -> bool:
    """Whether this could stand on one side of the comma in "Lee, Sam" or "Lee, Sam (4B)"."""
    first_word = without_extras(cell).partition(" ")[0]
    return is_plain_name(cell) or (is_plain_name(first_word) and not is_note(cell))


def are_whole_names(cells: Sequence[str]) -> bool:
    """True of "Ava Lee" and "Al Ortiz", but not of "Van Dyke" and "Mary Jane"."""

    def is_whole(position: int, cell: str) -> bool:
        name = without_extras(cell).partition("(")[0]
        full = [part for part in name.split() if len(bare(part)) > 1 and bare(part) not in SUFFIXES]
        if not is_plain_name(cell) or len(full) < 2:
            return bool(find_email(cell)) and could_be_name(cell)
        return "," in name or not _PARTICLE.fullmatch(full[0] if position else bare(full[0]))

    return all(is_whole(position, cell) for position, cell in enumerate(cells))


def is_note(text: str) -> bool:
    """Whether this is a title or a footer, such as "Room 12" or "Points Possible"."""
    found = words(_LIST_MARKER.sub("", text))
    if found in (["page"], ["spring"]):  # also given names
        return False
    titled = [_TITLE_WORD.fullmatch(word) for word in found]
    numbered = any(word[0].isdigit() for word in found)
    return bool(_NOTE.search(without_extras(text)) or all(titled) or (numbered and any(titled)))


def find_email(cell: str) -> str:
    return match[1] if "@" in cell and (match := _EMAIL.search(cell)) else ""


def without_extras(cell: str) -> str:
    """Drop a number or bullet, "(invited)", and an address as in "Sam <sam@school.example>"."""
    cell = _EMAIL.sub("", cell) if "@" in cell else cell
    return _LIST_MARKER.sub("", _INVITED.sub("", cell)).strip(" ,;")


def split_name(name: str, *, family_first: bool = False) -> tuple[str, str]:
    """The given and family names in "Sam Lee", "Lee, Sam" or "Sam"."""
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if bare(part) in SUFFIXES]
    parts = parts[:1] + [part for part in parts[1:] if part not in suffixes]
    if len(parts) > 1:
        given, family = parts[1:], parts[:1]
    elif family_first:
        given, family = _split_family_first("".join(parts).split())
    else:
        given, family = _split_given_first("".join(parts).split())
    return " ".join(given), " ".join(family + suffixes)


def _split_given_first(parts: list[str]) -> tuple[list[str], list[str]]:
    last = len(parts) - 1
    if last > 1 and (bare(parts[last]) in SUFFIXES or parts[last].startswith("(")):
        last -= 1
    start = next((i for i in range(1, last) if _PARTICLE.fullmatch(bare(parts[i]))), max(last, 1))
    return parts[:start], parts[start:]


def starts_with_capitals(name: str) -> bool:
    """As in "LE GALL Anne", the French way to mark a family name, but not as in "TJ Lee"."""
    name = without_extras(name)
    return len(bare("".join(takewhile(str.isupper, name.split())))) > 2 and not name.isupper()


def _split_family_first(parts: list[str]) -> tuple[list[str], list[str]]:
    """The family name is the words in capitals, or particles and a word, or all but the last."""
    capitals = len(list(takewhile(str.isupper, parts)))
    particles = len(list(takewhile(_PARTICLE.fullmatch, map(bare, parts))))
    ends = (capitals, particles + 1 if particles else 0)
    end = next((end for end in ends if 0 < end < len(parts)), len(parts) - 1)
    return parts[end:], parts[:end]
