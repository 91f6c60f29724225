"""One seat's work on one turn of Quad or Beat the Dealer: steps, typing, undo and hints."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from .answers import Attempts, Feedback
from .arithmetic import Step, Value, calculate
from .cards import Card
from .events import Answered, Event, Hinted, Undone
from .expressions import Join, Numeral, load_expression, load_number
from .hints import Hint, Stage, is_same_step, leading_hint, next_hint
from .moves import AskHint, Move, Reading, TakeStep, TypeCalculation, Undo
from .notation import PLAIN, Notation
from .options import CalculationOptions
from .pieces import Link, Piece, lay_out
from .refusals import Reason, Refusal
from .skills import SkillDeal
from .solver import Solution


class Workspace(Struct, frozen=True):
    """Work as a view shows it. Someone watching gets the pieces and steps only."""

    pieces: tuple[Piece, ...]
    steps: tuple[Step, ...]
    feedback: Feedback | None = None
    hint: Hint | None = None
    can_hint: bool = False

    @property
    def strays_from_hint(self) -> bool:
        """Whether the hint's steps, which start from the bare cards, need this work undone."""
        hint = self.hint
        if hint is None:
            return False
        if hint.wrong_turn in self.steps[hint.done : hint.done + 1]:
            return True
        # The first hint names no step, so a child who then goes another way may well be right.
        return hint.stage is not Stage.GOAL and not all(map(is_same_step, self.steps, hint.steps))

    @property
    def pointed_at(self) -> tuple[Piece, ...]:
        """The pieces that the hint would have the child use next."""
        hint, made = self.hint, len(self.steps)
        if hint is None or not all(map(is_same_step, self.steps, hint.steps)):
            return ()
        wanted = list(hint.look_at) if made == hint.done else []
        if made < len(hint.steps):
            wanted = [hint.steps[made].left, hint.steps[made].right]
        found = []
        # Of equal pieces, a result is meant before a card, and a new card before a leftover.
        by_size = sorted(self.pieces, key=lambda piece: piece.card_count)
        for piece in reversed(by_size):
            if piece.value in wanted:
                wanted.remove(piece.value)
                found.append(piece)
        return () if wanted else tuple(piece for piece in self.pieces if piece in found)


class Entry(Struct, frozen=True, array_like=True):
    """A right answer, which is undone as one: a step, or a whole typed expression."""

    number: int
    links: tuple[Link, ...]


Worked = tuple["Work", tuple[Event, ...]]


class Work(Struct, frozen=True, omit_defaults=True, rename={"hint_stage": "hint_level"}):
    attempts: Attempts
    entries: tuple[Entry, ...] = ()
    hint: Hint | None = None
    hint_stage: int = 0  # what the turn's mark answers for

    @property
    def links(self) -> tuple[Link, ...]:
        return tuple(link for entry in self.entries for link in entry.links)

    @property
    def missed(self) -> bool:
        feedback = self.attempts.feedback
        return feedback is not None and not feedback.correct

    def next_turn(self, notation: Notation = PLAIN) -> "Work":
        return Work(self.attempts.next_turn(notation))

    def pieces(self, cards: Sequence[Card]) -> tuple[Piece, ...]:
        return lay_out(cards, self.links)[0]

    def as_watched(self, cards: Sequence[Card]) -> Workspace:
        return Workspace(*lay_out(cards, self.links))

    def as_own(self, cards: Sequence[Card], *, hints: bool) -> Workspace:
        pieces, steps = lay_out(cards, self.links)
        return Workspace(pieces, steps, self.attempts.feedback, self.hint, hints and self._can_hint)

    def step_of(self, move: TakeStep, cards: Sequence[Card], options: CalculationOptions) -> Step:
        """The step that was tapped, with its true result."""
        if options.one_expression:
            raise Refusal(Reason.ONE_EXPRESSION_ONLY)
        pieces = {piece.id: piece for piece in self.pieces(cards)}
        if move.left not in pieces or move.right not in pieces:
            raise Refusal(Reason.NO_SUCH_CARD)
        left, right = pieces[move.left].value, pieces[move.right].value
        if move.left == move.right:
            raise Refusal(Reason.CARD_USED_TWICE, value=left)
        result = calculate(left, move.operation, right, options.arithmetic)
        return Step(left, move.operation, right, result)

    def next_hint(
        self,
        solve: Callable[[], Solution | None],
        target: Value,
        options: CalculationOptions,
        cards: Sequence[Card] | None = None,
        deal: SkillDeal | None = None,
    ) -> Hint:
        """Without the `cards`, it points at none and starts from scratch, as in version 1."""
        if not options.hints:
            raise Refusal(Reason.HINTS_OFF)
        if not self._can_hint:
            raise Refusal(Reason.NO_MORE_HINTS)
        if cards is None:
            return next_hint(self.hint, solve(), target)
        made = () if options.one_expression else lay_out(cards, self.links)[1]
        return leading_hint(self.hint, solve(), target, made, options.arithmetic, deal)

    def apply(
        self, move: Move, cards: Sequence[Card], options: CalculationOptions, target: Value | None
    ) -> Worked:
        """For a move that has been resolved."""

        def noted(event: Event) -> Event:
            if not (isinstance(event, Answered) and event.correct):
                return event
            copied = event.copied or self.hint_stage >= Stage.SOLUTION
            return replace(event, given_away=copied or event.expected == target, copied=copied)

        work, events = self._apply(move, cards, options)
        return work, tuple(map(noted, events))

    def _apply(self, move: Move, cards: Sequence[Card], options: CalculationOptions) -> Worked:
        match move:
            case TakeStep(meaning=str(given)):
                return self._take_step(move, self.step_of(move, cards, options), load_number(given))
            case TypeCalculation(meaning=Reading() as reading):
                return self._enter(reading, move.version)
            case AskHint(meaning=Hint() as hint):
                stage = max(self.hint_stage, int(hint.stage))
                return replace(self, hint=hint, hint_stage=stage), (Hinted(int(hint.stage)),)
            case Undo():
                return self._undo()
        raise Refusal(Reason.NOT_NOW)

    def with_another_card(self, options: CalculationOptions) -> Worked:
        """Hints start again. The smaller hand's solution is now only some steps that were shown."""
        work = replace(self, hint=None, hint_stage=min(self.hint_stage, int(Stage.FIRST_STEP)))
        # One expression has to be typed anew from the cards, so they must be back in sight.
        return work._undo() if options.one_expression and work.entries else (work, ())

    def _take_step(self, move: TakeStep, step: Step, given: Fraction) -> Worked:
        asked = Join(step.left, step.operation, step.right)
        echo = {} if given == step.result else {"left_id": move.left, "right_id": move.right}
        attempts, answered = self.attempts.check(asked, step.result, given, move.version, **echo)
        entry = Entry(answered.number, (Link(move.left, move.operation, move.right, step.result),))
        entries = (*self.entries, entry) if answered.correct else self.entries
        return replace(self, attempts=attempts, entries=entries), (answered,)

    def _enter(self, reading: Reading, version: int) -> Worked:
        attempts = replace(self.attempts, feedback=None)
        entries: list[Entry] = []
        events: list[Event] = []
        for claim in reading.claims:
            expected, given = claim.links[-1].result, load_number(claim.given)
            typed = "" if given == expected else reading.to_retype
            attempts, answered = attempts.check(
                load_expression(claim.asked),
                expected,
                given,
                version,
                typed=typed,
                run_on=reading.run_on,
            )
            events.append(answered)
            if answered.correct:
                entries.append(Entry(answered.number, claim.links))
            elif reading.claims_target:
                attempts = _awaiting_result(attempts)

        # Work is given up only for new right steps, or for a lone card that claims the target.
        if reading.afresh and (entries or (reading.claims_target and not events)):
            undone = (Undone(entry.number) for entry in reversed(self.entries))
            return replace(self, attempts=attempts, entries=tuple(entries)), (*undone, *events)
        return replace(self, attempts=attempts, entries=(*self.entries, *entries)), tuple(events)

    def _undo(self) -> Worked:
        if not self.entries:
            raise Refusal(Reason.NOTHING_TO_UNDO)
        attempts = replace(self.attempts, feedback=None)
        work = replace(self, attempts=attempts, entries=self.entries[:-1])
        return work, (Undone(self.entries[-1].number),)

    @property
    def _can_hint(self) -> bool:
        return self.hint is None or not self.hint.is_last


@contextmanager
def refusing_in(notation: Notation) -> Iterator[None]:
    """Have a refusal name its numbers as the cards print them, unless the child typed them."""
    try:
        yield
    except Refusal as refusal:
        for name, value in refusal.params.items():
            if type(value) is Fraction or (type(value) is int and value < 0):
                refusal.params[name] = Numeral.of(Fraction(value), notation.ascii(value))
        raise


def _awaiting_result(attempts: Attempts) -> Attempts:
    """Once its value is told, a bare expression is handed back with a place to enter it."""
    feedback = attempts.feedback
    if feedback is None or feedback.expected is None:
        return attempts
    return replace(attempts, feedback=replace(feedback, typed=f"{feedback.typed} = "))
