"""Putting a calculation that was dictated, or written in words, into figures and signs.

A word list has a line for each meaning: the meaning, a space, and its words between commas.

    + - * : / = ( ) ;   that sign, where ":" divides and ";" ends a step
    &                   "and", which may add, end a step or join a mixed number
    _                   an "and" that also joins tens and ones, as in "treinta y uno"
    point, r            a decimal point, and a remainder
    7                   that number
    *100                a number that multiplies the one before it, as in "two hundred"
    +10                 a ten that follows its ones
    /4                  a denominator that follows its numerator, as in "three quarters"
    under               what comes between a denominator and the numerator after it

The lists beside this file always apply, since a device may take dictation in any language.
"""

import re
import unicodedata
from functools import lru_cache
from importlib.resources import files

_LISTS = "\n".join(
    file.read_text("utf-8")
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name)
    if file.name.endswith(".txt")
)
_SLASH = "\N{FRACTION SLASH}"
_ALIKE = str.maketrans("ةى", "هي", "\N{ARABIC TATWEEL}")
_HYPHEN_IN_A_NUMBER = re.compile(r"(?<=[a-z]{3})-(?=[a-z]{3})", re.IGNORECASE)
# Each number word is first put in a private mark, so that figures never join as words do.
_MARK = "\ue000"
_NUMBER_WORDS = re.compile(rf"{_MARK}[*+]?\d+(?: +(?:_ +|& +)?{_MARK}[*+]?\d+)*")


def in_figures(text: str, more_words: str = "") -> str:
    """`more_words` is a further word list. Words that no list has are left as they are."""
    pattern, meanings = _vocabulary(more_words)

    def meaning_of(word: re.Match[str]) -> str:
        meaning = meanings[" ".join(word[0].lower().split())]
        if meaning in ".,":
            return meaning
        if re.fullmatch(r"[*+]?\d+|/\d+", meaning):
            return f" {_MARK}{meaning} "
        return f" {meaning.replace('/', _SLASH) if len(meaning) > 1 else meaning} "

    figures, found = pattern.subn(meaning_of, _HYPHEN_IN_A_NUMBER.sub(" ", _folded(text)))
    if not found or _MARK in text:
        return text
    figures = re.sub(" +", " ", _NUMBER_WORDS.sub(_numbers, figures)).replace(" _ ", " & ")
    figures = re.sub(r"(\d*) ?point (\d+(?: \d(?!\d| point))*)", _decimal, figures)
    figures = re.sub(r"(\d+) under (\d+)", rf"\2{_SLASH}\1", figures)
    figures = re.sub(rf"(?:(\d+) )?{_MARK}/", lambda top: f"{top[1] or 1}{_SLASH}", figures)
    return figures.replace(" point ", " ; ").strip(" ")


@lru_cache(maxsize=16)
def _vocabulary(more_words: str) -> tuple[re.Pattern[str], dict[str, str]]:
    meanings = {}
    for line in f"{_LISTS}\n{more_words}".splitlines():
        meaning, _, words = line.strip().partition(" ")
        for word in filter(str.strip, words.split(",")):
            meanings[" ".join(_folded(word).lower().split())] = meaning
    spelled: list[str] = []
    joined: list[str] = []
    for word in sorted(meanings, key=len, reverse=True):
        # Scripts without capitals may put no space between words.
        has_capitals = word != word.upper()
        (spelled if has_capitals else joined).append(" +".join(map(re.escape, word.split())))
    letter = r"[^\W\d_]"
    either = rf"(?<![a-z])(?:{'|'.join(spelled)})(?!{letter})|{'|'.join(joined)}"
    return re.compile(either, re.IGNORECASE), meanings


def _folded(text: str) -> str:
    """Without accents or vowel marks, which children and dictation leave out."""
    letters = (
        unicodedata.normalize("NFD", letter) if letter.isalpha() else letter for letter in text
    )
    bare = "".join(letter for letter in "".join(letters) if not unicodedata.combining(letter))
    return bare.translate(_ALIKE).replace("ı", "i").replace("ſ", "s")


def _numbers(words: re.Match[str]) -> str:
    """Number words in a row, which make as few numbers as they can."""
    written: list[str] = []
    number: int | None = None
    link = ""
    for word in words[0].replace(_MARK, "").split():
        if word in "_&":
            link = word
            continue
        longer = None if number is None else _extended(number, link, word)
        if longer is None and number is not None:
            written += [str(number), link]
        number, link = int(word.lstrip("*")) if longer is None else longer, ""
    return " ".join([*written, str(number)])


def _extended(number: int, link: str, word: str) -> int | None:
    """The number that this word makes of the one before it, unless it starts another."""
    value = int(word.lstrip("*"))
    if word.startswith("*"):
        count = number % value
        fits = count and not link and number // value % 10 == 0
        if fits and (count < 10 or value > 100):
            return number - count + count * value
    if word.startswith("+") and not link and 0 < number % 100 < 10:
        return number + value
    if link == "_" and 0 < number % 100 < 10 and value in range(20, 100, 10):
        return number + value
    is_round = number >= 10 and number % 10 ** len(str(value)) == 0
    # English has "a hundred and five", but its "twenty and five" is a sum. So is "diez y dos".
    least = {"": 10, "_": 20, "&": 100}[link]
    return number + value if is_round and number >= least and (value or number >= 100) else None


def _decimal(number: re.Match[str]) -> str:
    return f"{number[1] or ' 0'}.{number[2].replace(' ', '')}"
