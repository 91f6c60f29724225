"""Checking a child's answers, and counting the tries at each question."""

from enum import StrEnum, auto
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from .arithmetic import Arithmetic, Operation, calculate
from .events import Answered
from .expressions import Expression, Join, Numeral, load_number, write_expression, write_number
from .moves import VERSION, GiveAnswer
from .notation import PLAIN, Notation
from .skills import SKILLS, Problem
from .slips import name_slip
from .syntax import parse, plain_text

_MISSES_FOR_PICTURE = 2
_MISSES_FOR_ANSWER = 3


class Asking(StrEnum):
    DIFFERENCE = auto()
    TOTAL = auto()
    DISTANCE = auto()


class Question(Struct, frozen=True):
    """Something that the game asks, to be answered with `GiveAnswer`."""

    kind: Asking
    left: Fraction
    operation: Operation
    right: Fraction

    @property
    def expression(self) -> Join:
        return Join(self.left, self.operation, self.right)

    @property
    def text(self) -> str:
        return write_expression(self.expression)


class Feedback(Struct, frozen=True, omit_defaults=True):
    """How a seat's last answer went. Only a single step has an operation and operands."""

    question: str
    given: Fraction
    correct: bool
    attempt: int
    left: Fraction | None = None
    operation: Operation | None = None
    right: Fraction | None = None
    slip: str = ""
    expected: Fraction | None = None  # told from the third miss on
    left_id: str = ""  # the pieces of a tapped step that missed
    right_id: str = ""
    typed: str = ""  # a typed calculation, from its miss onwards
    run_on: bool = False
    given_as: str = ""  # a wrong fraction or decimal, as it was typed

    @property
    def given_text(self) -> str:
        return self.given_as or write_number(self.given)

    @property
    def needs_picture(self) -> bool:
        return not self.correct and self.attempt >= _MISSES_FOR_PICTURE


class Attempts(Struct, frozen=True, omit_defaults=True):
    """One seat's tries: how many in the game, and the misses at each question in this turn."""

    turn: int = 0
    count: int = 0
    misses: dict[str, int] = {}
    feedback: Feedback | None = None
    notation: Notation = PLAIN  # of this turn's questions

    def next_turn(self, notation: Notation = PLAIN) -> "Attempts":
        return Attempts(self.turn + 1, self.count, notation=notation)

    def answer(self, question: Question, move: GiveAnswer) -> tuple["Attempts", Answered]:
        assert move.meaning is not None
        given = load_number(move.meaning)
        return self.check(question.expression, solve(question), given, move.version)

    def check_problem(self, problem: Problem, meaning: str | None) -> tuple["Attempts", Answered]:
        """With no answer, it is a miss that has no slip."""
        given = None if meaning is None else load_number(meaning)
        tried = problem.value - 1 if given is None else given
        attempts, answered = self.check(asked_in(problem), problem.value, tried, VERSION)
        answered = replace(answered, question=problem.question, given=given, problem=problem)
        return attempts, answered if given is not None else replace(answered, slip="")

    def check(
        self,
        asked: Expression,
        expected: Fraction,
        given: Fraction,
        version: int,
        **echo: str | bool,
    ) -> tuple["Attempts", Answered]:
        """Mark one answer. `echo` has the fields of `Feedback` that say how it was entered."""
        key = _question_key(asked)
        attempt = self.misses.get(key, 0) + 1
        correct = given == expected
        left, operation, right = _operands(asked)
        slip = "" if correct else str(name_slip(asked, given, version) or "")
        question = write_expression(asked, self.notation)
        told = expected if not correct and attempt >= _MISSES_FOR_ANSWER else None
        shown = write_expression(asked, self.notation, as_typed=version > 1)
        if version > 1 and not correct and isinstance(given, Numeral):
            echo["given_as"] = write_number(given, as_typed=True)
        typed = write_number(given, self.notation, as_typed=True)
        given = Fraction(given)
        feedback = Feedback(shown, given, correct, attempt, left, operation, right, slip, told)
        misses = self.misses if correct else {**self.misses, key: attempt}
        number = self.count + 1
        return (
            Attempts(self.turn, number, misses, replace(feedback, **echo), self.notation),
            Answered(
                number,
                self.turn,
                question,
                operation,
                left,
                right,
                expected,
                given,
                attempt,
                slip,
                self.notation,
                "" if typed == self.notation.write(given) else typed,
                copied=attempt > _MISSES_FOR_ANSWER,
            ),
        )


def gap_question(kind: Asking, first: Fraction | int, second: Fraction | int) -> Question:
    """Ask how far apart two numbers are."""
    low, high = sorted((first, second))
    return Question(kind, Fraction(high), Operation.SUBTRACT, Fraction(low))


@lru_cache(maxsize=4096)
def asked_in(problem: Problem) -> Expression:
    """What a problem asks to have worked out, or just its answer if that takes no arithmetic."""
    if step := problem.as_step:
        return Join(step.left, step.operation, step.right)
    if SKILLS[problem.skill].brackets:
        return parse(plain_text(problem.text))
    return problem.value


def solve(question: Question) -> Fraction:
    return calculate(question.left, question.operation, question.right, Arithmetic.FRACTIONS)


def _operands(asked: Expression) -> tuple[Fraction | None, Operation | None, Fraction | None]:
    match asked:
        case Join(left=Fraction() as left, right=Fraction() as right):
            return Fraction(left), asked.operation, Fraction(right)
    return None, None, None


def _question_key(asked: Expression) -> str:
    """The same for 3 + 4 and 4 + 3, so that turning a question around is no fresh first try."""
    if isinstance(asked, Fraction):
        return str(asked)
    sides = [_question_key(asked.left), _question_key(asked.right)]
    if asked.operation in (Operation.ADD, Operation.MULTIPLY):
        sides.sort()
    return f"({sides[0]} {asked.operation} {sides[1]})"
