"""The shortest names that tell the children of a class apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

# Unicode does not count a stroke through a letter as an accent.
_PLAIN = str.maketrans("łøđı", "lodi", " '’‘`ʼ.-")
# Controls, direction marks and the like. Joiners stay, since Persian and Indic names need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)


def fold(name: str) -> str:
    """Names that differ only in case, accents or punctuation are too easily mistaken."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    if letters.isascii():
        return letters
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def short_names(names: Sequence[tuple[str, str]]) -> list[tuple[str, int]]:
    """For each given and family name, a short name and its number among any just like it.

    The number is 0 where the short name is enough.
    """
    families = defaultdict(set)
    for given, family in names:
        families[fold(given)].add(fold(family))
    beginnings = Counter(
        (given, family[:length])
        for given in families
        for family in families[given]
        for length in range(len(family) + 1)
    )
    labels = [_shorten(given, family, beginnings) for given, family in names]

    totals = Counter(map(fold, labels))
    seen: Counter[str] = Counter()
    numbered = []
    for label in labels:
        key = fold(label)
        seen[key] += 1
        numbered.append((label, seen[key] if totals[key] > 1 else 0))
    return numbered


def with_number(name: str, number: int) -> str:
    return f"{name} ({number})" if number else name


def _shorten(given: str, family: str, beginnings: Counter[tuple[str, str]]) -> str:
    # "Lope." would be no shorter than "Lopez", so the last letter is never the only one cut.
    for length in range(max(len(family) - 1, 1)):
        if beginnings[fold(given), fold(family[:length])] == 1:
            return f"{given} {family[:length]}." if length else given
    return f"{given} {family}".strip()


def tidy(text: str) -> str:
    """As it reads: with single spaces, and nothing that cannot be seen."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())
