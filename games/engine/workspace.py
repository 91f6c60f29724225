"""One seat's work on one turn of Quad or Beat the Dealer: steps, typing, undo and hints."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from .answers import Attempts, Feedback
from .arithmetic import Step, Value, calculate
from .cards import Card
from .events import Event, Hinted, Undone
from .expressions import Numeral
from .hints import Hint, Stage, is_same_step, leading_hint, next_hint
from .matching import Match, best_reading, match_claims
from .moves import TakeStep
from .notation import PLAIN, Notation
from .options import CalculationOptions
from .pieces import Link, Piece, lay_out
from .refusals import Reason, Refusal
from .skills import SkillDeal
from .solver import Solution
from .typed import Calculation, Claim, Join, read_answer, write_expression, write_number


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
        return hint.level is not Stage.GOAL and not all(map(is_same_step, self.steps, hint.steps))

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


class Work(Struct, frozen=True, omit_defaults=True):
    attempts: Attempts
    entries: tuple[Entry, ...] = ()
    hint: Hint | None = None
    hint_level: int = 0  # what the turn's mark answers for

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

    def take_step(
        self, move: TakeStep, cards: Sequence[Card], options: CalculationOptions
    ) -> Worked:
        if options.one_expression:
            raise Refusal(Reason.ONE_EXPRESSION_ONLY)
        pieces = {piece.id: piece for piece in self.pieces(cards)}
        if move.left not in pieces or move.right not in pieces:
            raise Refusal(Reason.NO_SUCH_CARD)
        left, right = pieces[move.left].value, pieces[move.right].value
        if move.left == move.right:
            raise Refusal(Reason.CARD_USED_TWICE, value=left)
        expected = calculate(left, move.operation, right, options.arithmetic)
        _check_sign(Step(left, move.operation, right, expected), options)
        asked = Join(left, move.operation, right)
        given = read_answer(move.answer, asked, move.version)
        echo = {} if given == expected else {"left_id": move.left, "right_id": move.right}
        attempts, answered = self.attempts.check(asked, expected, given, move.version, **echo)
        entry = Entry(answered.number, (Link(move.left, move.operation, move.right, expected),))
        entries = (*self.entries, entry) if answered.correct else self.entries
        return replace(self, attempts=attempts, entries=entries), (answered,)

    def enter(
        self,
        calculation: Calculation,
        cards: Sequence[Card],
        options: CalculationOptions,
        target: Value | None = None,
        *,
        every_card: bool = False,
    ) -> Worked:
        """Mark typed claims up to the first wrong one. One without a result claims `target`."""
        version = calculation.version

        def fit(reading: Calculation) -> Match:
            if not options.one_expression:
                arithmetic = options.arithmetic
                return match_claims(reading.claims, cards, self.links, arithmetic, target, version)
            match = self._match_one_expression(reading, cards, options, target)
            if every_card and len(match.claims[0].links) + 1 < len(cards):
                raise Refusal(Reason.CARDS_LEFT_OVER)
            return match

        calculation, match = best_reading(calculation, cards, fit)
        claims = calculation.claims
        attempts = replace(self.attempts, feedback=None)
        entries: list[Entry] = []
        links = () if match.afresh else self.links
        events: list[Event] = []
        for place, claim in enumerate(match.claims):
            if not claim.links:
                continue  # A lone number asks for no arithmetic.
            links += claim.links
            if not options.allows_negatives:
                for step in lay_out(cards, links)[1]:
                    _check_sign(step, options)
            correct = claim.given == claim.expected
            attempts, answered = attempts.check(
                claim.expression,
                claim.expected,
                claim.given,
                version,
                typed="" if correct else _write_claims(claims[place:], as_typed=version > 1),
                run_on=calculation.run_on,
            )
            events.append(answered)
            if not correct:
                if claims[place].result is None:
                    attempts = _awaiting_result(attempts)
                break
            entries.append(Entry(answered.number, claim.links))

        # Work is given up only for new right steps, or for a lone card that claims the target.
        claims_a_card = not events and claims[-1].result is None
        if match.afresh and (entries or claims_a_card):
            undone = (Undone(entry.number) for entry in reversed(self.entries))
            return replace(self, attempts=attempts, entries=tuple(entries)), (*undone, *events)
        return replace(self, attempts=attempts, entries=(*self.entries, *entries)), tuple(events)

    def undo(self) -> Worked:
        if not self.entries:
            raise Refusal(Reason.NOTHING_TO_UNDO)
        attempts = replace(self.attempts, feedback=None)
        work = replace(self, attempts=attempts, entries=self.entries[:-1])
        return work, (Undone(self.entries[-1].number),)

    def ask_hint(
        self,
        solve: Callable[[], Solution | None],
        target: Value,
        options: CalculationOptions,
        cards: Sequence[Card] | None = None,
        deal: SkillDeal | None = None,
        *,
        take_card: bool = False,
    ) -> Worked:
        """Without the `cards`, it points at none and starts from scratch, as in version 1."""
        if not options.hints:
            raise Refusal(Reason.HINTS_OFF)
        if not self._can_hint:
            raise Refusal(Reason.NO_MORE_HINTS)
        if cards is None:
            hint = next_hint(self.hint, solve(), target)
        else:
            made = () if options.one_expression else lay_out(cards, self.links)[1]
            hint = leading_hint(self.hint, solve(), target, made, options.arithmetic, deal)
            hint = replace(hint, take_card=take_card)
        level = int(hint.level)
        return replace(self, hint=hint, hint_level=max(self.hint_level, level)), (Hinted(level),)

    def with_another_card(self, options: CalculationOptions) -> Worked:
        """Hints start again. The smaller hand's solution is now only some steps that were shown."""
        work = replace(self, hint=None, hint_level=min(self.hint_level, int(Stage.FIRST_STEP)))
        # One expression has to be typed anew from the cards, so they must be back in sight.
        return work.undo() if options.one_expression and work.entries else (work, ())

    def _match_one_expression(
        self,
        reading: Calculation,
        cards: Sequence[Card],
        options: CalculationOptions,
        target: Value | None,
    ) -> Match:
        if len(reading.claims) > 1:
            raise Refusal(Reason.ONE_EXPRESSION_ONLY)
        try:
            return match_claims(
                reading.claims, cards, (), options.arithmetic, target, reading.version
            )
        except Refusal as refusal:
            results = [piece.value for piece in self.pieces(cards) if not piece.card]
            if refusal.reason is Reason.CARD_NOT_THERE and refusal.params["value"] in results:
                raise Refusal(Reason.ONE_EXPRESSION_ONLY) from None
            raise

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


def _check_sign(step: Step, options: CalculationOptions) -> None:
    """A child who has not met negative numbers is asked to turn 2 − 7 round, and is not marked."""
    if step.result < 0 and not options.allows_negatives:
        raise Refusal(Reason.BELOW_ZERO, left=step.left, right=step.right)


def _awaiting_result(attempts: Attempts) -> Attempts:
    """Once its value is told, a bare expression is handed back with a place to enter it."""
    feedback = attempts.feedback
    if feedback is None or feedback.expected is None:
        return attempts
    return replace(attempts, feedback=replace(feedback, typed=f"{feedback.typed} = "))


def _write_claims(claims: Sequence[Claim], *, as_typed: bool) -> str:
    return "; ".join(
        write_expression(claim.expression, as_typed=as_typed)
        + ("" if claim.result is None else f" = {write_number(claim.result, as_typed=as_typed)}")
        for claim in claims
    )
