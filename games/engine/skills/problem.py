"""One question on the cards of a quick game. It is stored, so its text is what was printed."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from ..arithmetic import Operation, Step
from .facts import Fact
from .skill import Form

UNKNOWN = "?"
_SIGNS = {operation.symbol: operation for operation in Operation}
_UNDONE_BY = {"+": Operation.SUBTRACT, "×": Operation.DIVIDE}


class Problem(Struct, frozen=True, array_like=True, omit_defaults=True):
    skill: str
    step: int
    text: str  # its terms, between spaces: "7 × 8", "7 + ? = 15", "3/4 2/3" or "( 3 + 4 ) × 5"
    answer: str
    form: Form = Form.SUM

    @property
    def terms(self) -> list[str]:
        return self.text.split(" ")

    @property
    def value(self) -> Fraction:
        return number_in(self.answer)

    @property
    def has_blank(self) -> bool:
        return UNKNOWN in self.text

    @property
    def question(self) -> str:
        """On one line, for a teacher."""
        match self.form, self.terms:
            case Form.COUNT, [count]:
                return "●" * int(count)
            case Form.MORE, [one, other]:
                return f"max({one}, {other})"
            case Form.LINE, [point]:
                return f"● at {point}"
            case _, [left, sign, right] if right.startswith("−"):
                return f"{left} {sign} ({right})"
        return self.text.replace("( ", "(").replace(" )", ")")

    @property
    def as_step(self) -> Step | None:
        """The one step that it asks for, if that is all. 7 + ? = 15 asks for 15 − 7."""
        match self.terms:
            case [left, sign, right] if sign in _SIGNS:
                return Step(number_in(left), _SIGNS[sign], number_in(right), self.value)
            case [known, sign, "?", "=", result]:
                return Step(number_in(result), _UNDONE_BY[sign], number_in(known), self.value)
        return None

    @property
    def fact(self) -> Fact | None:
        return _fact_in(self)

    def with_blank(self, *, forwards_too: bool) -> "Problem":
        """15 − 7 as 7 + ? = 15, and if `forwards_too`, 7 + 8 likewise. Any other as it is."""
        match self.terms:
            case [whole, "−" | "÷" as sign, known]:
                text = f"{known} {'+' if sign == '−' else '×'} ? = {whole}"
                return Problem(self.skill, self.step, text, self.answer)
            case [known, "+" | "×" as sign, hidden] if forwards_too and known != "0":
                return Problem(self.skill, self.step, f"{known} {sign} ? = {self.answer}", hidden)
        return self


@lru_cache(maxsize=2048)
def _fact_in(problem: Problem) -> Fact | None:
    step = problem.as_step
    return Fact.asked(step.left, step.operation, step.right) if step else None


@lru_cache(maxsize=2048)
def number_in(term: str) -> Fraction:
    """A term as we print them: −3, 0.25, 6/8, 1 3/4 or 25%."""
    if term.endswith("%"):
        return Fraction(int(term[:-1]), 100)
    return sum(map(Fraction, term.replace("−", "-").split()), Fraction(0))


def with_answer(question: str, answer: str) -> str:
    return question.replace(UNKNOWN, answer) if UNKNOWN in question else f"{question} = {answer}"
