"""What a player is given beside the game's view: a lesson, help after a miss, or a like sum."""

import re
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, cast

from games.engine.answers import Feedback
from games.engine.arithmetic import Operation
from games.engine.expressions import Expression, Join, value_of, write_expression
from games.engine.notation import Notation
from games.engine.registry import QUICK_GAMES
from games.engine.skills import Form, Problem, draw
from games.engine.teaching import (
    Knows,
    Part,
    Strategy,
    Subject,
    like,
    plan_lesson,
    strategy_for,
    strategy_for_step,
)
from games.engine.typed import read_calculation

from . import wording
from .host import host
from .looks import Look
from .models import GameSession, Seat
from .scene import has_missed
from .sketches import Sketch, sketch_of

_DRAWS = 20


@dataclass(frozen=True)
class Working:
    """A strategy, for `_working.html` to draw."""

    advice: str
    sketch: Sketch | None
    parts: tuple[Part, ...]
    problem: Problem | None = None
    first_step: str = ""  # of a longer calculation, which this works out

    @classmethod
    def of(cls, strategy: Strategy, **about: Any) -> "Working":
        sketch = strategy.model and sketch_of(strategy.model)
        return cls(str(wording.IDEAS[strategy.idea]), sketch or None, strategy.parts, **about)

    @classmethod
    def through(cls, problem: Problem, knows: Knows) -> "Working":
        return cls.of(strategy_for(problem, knows), problem=problem)


def plays_ahead(table: GameSession, seat: Seat) -> bool:
    """Whether the page may hold the other's cards, which a classmate's or a guest's it may not."""
    others = (other for other in table.seating if other is not seat)
    only_computers = all(other.kind == Seat.Kind.COMPUTER for other in others)
    return only_computers and table.game in QUICK_GAMES


def coaching(table: GameSession, seat: Seat, view: Any, look: Look) -> dict[str, object]:
    """For the templates of a seat that can move, and that has this view."""
    context: dict[str, object] = {}
    if plays_ahead(table, seat):
        context["ahead"] = QUICK_GAMES[table.game].look_ahead(table.position, seat.number)
    if seat.lesson and not seat.move_count:
        knows, subject = host().knows(seat), Subject.read(seat.lesson)
        lesson = plan_lesson(subject, view.hand, knows, Random(table.seed))
        stages = [("watch", lesson.watch), *(("together", one) for one in lesson.together)]
        context["subject"] = subject
        context["lesson"] = [
            (mode, Working.through(problem, knows))
            for mode, problem in (*stages, ("alone", lesson.alone))
        ]
    if look.sees_pictures and table.game in QUICK_GAMES:
        knows = host().knows(seat)
        sums = ((card, one) for card, one in enumerate(view.hand) if one.form is Form.SUM)
        context["pictures"] = {card: Working.through(one, knows).sketch for card, one in sums}
    if has_missed(view):
        context["working"] = _after_a_miss(view, seat, at_once=look.sees_pictures)
    return context


def like_sum(table: GameSession, seat: Seat, card: int | None) -> Working | None:
    """One that tells nothing of the answer in hand. None in a printed game."""
    view, knows = table.engine.view(table.position, seat.number), host().knows(seat)
    rng = Random(f"{table.seed}:{seat.move_count}:{card}")
    if table.game in QUICK_GAMES:
        if card is None or not 0 <= card < len(view.hand):
            return None
        return Working.through(like(view.hand[card], knows, rng), knows)
    if (practice := seat.practice) is None or view.workspace is None:
        return None
    on_table = {piece.value for piece in view.workspace.pieces}

    def is_in_hand(problem: Problem) -> bool:
        step = problem.as_step
        return step is not None and len({step.left, step.right, step.result} & on_table) > 1

    drawn = [draw(practice.skill, practice.step, rng) for _draw in range(_DRAWS)]
    return Working.through(min(drawn, key=is_in_hand), knows)


def _after_a_miss(view: Any, seat: Seat, *, at_once: bool) -> Working | None:
    """A skill is there to be learned, so its help comes at once. A printed game's waits a try."""
    if seat.table.game in QUICK_GAMES:
        if view.missed is None:  # It was skipped.
            return None
        return Working.of(strategy_for(view.hand[view.missed], host().knows(seat)))
    feedback = getattr(view, "feedback", None) or view.workspace.feedback
    if not (at_once or seat.skill or feedback.needs_picture):
        return None
    return _for_first_step(feedback, view.notation, host().knows(seat))


def _for_first_step(feedback: Feedback, notation: Notation, knows: Knows) -> Working | None:
    step = _asked(feedback)
    while isinstance(step, Join) and Join in (type(step.left), type(step.right)):
        step = step.left if isinstance(step.left, Join) else step.right
    if not isinstance(step, Join):
        return None
    left, right = (value_of(side) or Fraction(0) for side in (step.left, step.right))
    strategy = strategy_for_step(left, step.operation, right, notation, knows)
    first_step = "" if feedback.operation else write_expression(step, notation)
    return Working.of(strategy, first_step=first_step) if strategy else None


def _asked(feedback: Feedback) -> Expression:
    if feedback.operation and feedback.left is not None and feedback.right is not None:
        return Join(feedback.left, feedback.operation, feedback.right)
    printed = re.findall(r"\d+/\d+", feedback.question)

    def with_fractions(part: Expression) -> Expression:
        """The reader takes 3/4 for a division, which the question would have printed with ÷."""
        if not isinstance(part, Join):
            return part
        if part.operation is Operation.DIVIDE and f"{part.left}/{part.right}" in printed:
            return cast(Fraction, value_of(part))
        return Join(with_fractions(part.left), part.operation, with_fractions(part.right))

    return with_fractions(read_calculation(feedback.question).claims[0].expression)
