"""Finding the pieces that the numbers in a typed calculation stand for.

A 6 may be a card or an earlier result, and 7/2 may be two cards or one result. The search tries
each reading, and keeps the one that is most often right and then uses the most cards. A −3 that
is no piece is the card 3 taken away, so −3 + 6 is the step 6 − 3.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from .arithmetic import Arithmetic, Operation, Value, calculate
from .cards import Card
from .expressions import Expression, Join, Numeral, Opposite, value_of, write_expression
from .moves import VERSION
from .pieces import Link, Piece, fullest, lay_out, result_id
from .refusals import Reason, Refusal
from .typed import Calculation, Claim

# The likeliest reading comes first, so only a long run of repeated numbers gets this far.
_MOST_LOOKUPS = 1000


class Matched(Struct, frozen=True):
    """One claim, as it was read."""

    expression: Expression
    links: tuple[Link, ...]  # none for a lone number
    expected: Fraction
    given: Fraction


class Match(Struct, frozen=True):
    claims: tuple[Matched, ...]
    afresh: bool  # starts again from the bare cards


class _Layout(Struct, frozen=True):
    pieces: tuple[Piece, ...]
    step_count: int


class _Part(Struct, frozen=True):
    """Part of an expression, the piece that it makes and what it leaves."""

    expression: Expression
    piece: Piece
    links: tuple[Link, ...]
    rest: _Layout
    negated: bool = False  # the expression is the piece with a minus sign before it


def best_reading(
    calculation: Calculation, cards: Sequence[Card], match: Callable[[Calculation], Match]
) -> tuple[Calculation, Match]:
    """The first meaning of the text that is right, or else the first that fits the cards."""
    fitting = []
    refusals = []
    for reading in (calculation, *calculation.others):
        try:
            found = match(reading)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if all(claim.given == claim.expected for claim in found.claims):
            return reading, found
        fitting.append((reading, found))
    if fitting:
        return fitting[0]
    if calculation.last_resort and _any_fraction(cards):
        with suppress(Refusal):
            return calculation.last_resort, match(calculation.last_resort)
    raise refusals[0]


def match_claims(
    claims: Sequence[Claim],
    cards: Sequence[Card],
    links: Sequence[Link],
    arithmetic: Arithmetic,
    target: Value | None,
    version: int = VERSION,
) -> Match:
    """Fit the claims to the work so far, or else to the bare cards, or raise `Refusal`.

    A claim without a result claims `target`, if there is one.
    """
    last = claims[-1]
    # 6+7=10+3 is true and unfinished, so it must not be marked as missing the target.
    unfinished = target is None or (last.restated and value_of(last.expression) != target)
    if last.result is None and unfinished:
        raise Refusal(Reason.RESULT_MISSING)
    searches = []
    for start in (links, ()) if links else ((),):
        search = _Search(cards, arithmetic, target, version)
        if found := search.best(claims, _Layout(lay_out(cards, start)[0], len(start))):
            return Match(found, afresh=not start)
        searches.append(search)
    raise max(searches, key=lambda search: search.furthest).refusal


class _Search:
    def __init__(
        self, cards: Sequence[Card], arithmetic: Arithmetic, target: Value | None, version: int
    ) -> None:
        self.version = version
        self.has_fraction_cards = _any_fraction(cards)
        self.arithmetic = arithmetic
        self.target = target
        self.lookups = 0
        self.seen = {Fraction(card.value) for card in cards}
        self.first_step = 0
        self.furthest = -1
        self.refusal = Refusal(Reason.UNREADABLE)

    def best(self, claims: Sequence[Claim], start: _Layout) -> tuple[Matched, ...]:
        self.seen |= {piece.value for piece in start.pieces}
        self.first_step = start.step_count
        best: tuple[Matched, ...] = ()
        best_rank = (-1, 0, 0)
        for matched, end in self._read_claims(claims, start):
            right = sum(claim.given == claim.expected for claim in matched)
            made = None if self.target is None else fullest(end.pieces, self.target)
            size = end.pieces[-1].card_count
            # The card 1/2 spares a 1 and a 2 for later, unless they help to make the target now.
            worked = min(size, 2) if self.has_fraction_cards else size
            rank = (right, made.card_count if made else 0, worked)
            if rank > best_rank:
                best, best_rank = matched, rank
            tidy = right == len(claims) and all(piece.card for piece in end.pieces[:-1])
            if tidy and not self.has_fraction_cards:
                break  # No result is left lying, so no other reading uses more.
        return best

    def _read_claims(
        self, claims: Sequence[Claim], layout: _Layout
    ) -> Iterator[tuple[tuple[Matched, ...], _Layout]]:
        if not claims:
            yield (), layout
            return
        claim = claims[0]
        given = Fraction(self.target or 0) if claim.result is None else claim.result
        for read in self._read(claim.expression, layout):
            part = _turned_round(read) if read.negated and self.version > 1 else read
            if part.negated:
                self._fail(part.rest, Refusal(Reason.NOTHING_TO_TAKE_FROM), unless_explained=True)
                continue
            if not part.links and given != part.piece.value:
                missed_target = Refusal(Reason.TARGET_NOT_MADE, target=self.target)
                bare = claim.result is None
                self._fail(part.rest, missed_target if bare else Refusal(Reason.UNREADABLE))
                continue
            # Later claims build on what the child said, even where it is wrong.
            self.seen.add(given)
            result = Piece(part.piece.id, given, part.piece.card, part.piece.card_count)
            after = _Layout((*part.rest.pieces, result), part.rest.step_count)
            matched = Matched(part.expression, part.links, part.piece.value, given)
            for later, end in self._read_claims(claims[1:], after):
                yield (matched, *later), end

    def _read(self, expression: Expression, layout: _Layout) -> Iterator[_Part]:
        if isinstance(expression, Fraction):
            yield from self._read_number(expression, layout)
            return
        if isinstance(expression, Opposite):
            for part in self._read(expression.right, layout):
                written = Opposite.of(part.expression)
                yield replace(part, expression=written, negated=not part.negated)
            return
        if (regrouped := self._with_fraction(expression, layout.pieces)) is not None:
            yield from self._read(regrouped, layout)
        for left in self._read(expression.left, layout):
            for right in self._read(expression.right, left.rest):
                try:
                    yield self._join(left, expression.operation, right)
                except Refusal as refusal:
                    self._fail(right.rest, refusal)

    def _read_number(self, value: Fraction, layout: _Layout) -> Iterator[_Part]:
        self.lookups += 1
        if self.lookups > _MOST_LOOKUPS:
            return
        # Equal pieces made of equally many cards are interchangeable, so try one of each size.
        by_size = {p.card_count: p for p in reversed(layout.pieces) if p.value == value}
        if not by_size:
            reason = Reason.CARD_USED_TWICE if value in self.seen else Reason.CARD_NOT_THERE
            self._fail(layout, Refusal(reason, value=value))
            if value < 0 and (reason is Reason.CARD_NOT_THERE or self.version > 1):
                for part in self._read_number(-value, layout):
                    yield replace(part, expression=value, negated=True)
        for size in sorted(by_size, reverse=True):
            rest = tuple(piece for piece in layout.pieces if piece is not by_size[size])
            yield _Part(value, by_size[size], (), _Layout(rest, layout.step_count))

    def _join(self, left: _Part, operation: Operation, right: _Part) -> _Part:
        written = Join(left.expression, operation, right.expression)
        first, operation, second, negated = _without_signs(left, operation, right)
        try:
            value = calculate(first.value, operation, second.value, self.arithmetic)
        except Refusal as refusal:
            if refusal.reason is Reason.UNEVEN_DIVISION:
                refusal.params = {"left": _as_typed(left), "right": _as_typed(right)}
            raise
        number = right.rest.step_count + 1
        return _Part(
            written,
            Piece(result_id(number), value, None, left.piece.card_count + right.piece.card_count),
            (*left.links, *right.links, Link(first.id, operation, second.id, value)),
            _Layout(right.rest.pieces, number),
            negated,
        )

    def _with_fraction(self, join: Join, pieces: Sequence[Piece]) -> Expression | None:
        """Read a closing 7/2 as one number, if a piece may have that value: also in 3 × 7/2."""
        if join.operation is not Operation.DIVIDE or not isinstance(join.right, Fraction):
            return None
        before = join.left
        top = before if isinstance(before, Fraction) else before.right
        if not isinstance(top, Fraction) or join.right == 0:
            return None
        value = Numeral.of(top / join.right, f"{top}/{join.right}")
        if not top.denominator == join.right.denominator == 1:
            value.text = str(value)
        values = (value, abs(value)) if self.version > 1 else (value,)
        is_there = self.has_fraction_cards or any(piece.value in values for piece in pieces)
        if not (self._is_whole_result(value, top, pieces) if value.denominator == 1 else is_there):
            return None
        if isinstance(before, Fraction):
            return value
        # Version 1 took 12 ÷ 3 ÷ 4 for 12 ÷ (3/4), and the games that it marked so must replay.
        regroups = [Operation.MULTIPLY] + [Operation.DIVIDE] * (self.version == 1)
        return Join(before.left, before.operation, value) if before.operation in regroups else None

    def _is_whole_result(self, value: Fraction, top: Fraction, pieces: Sequence[Piece]) -> bool:
        """Whether 10/10 stands for the 1 that an earlier step made, there being no 10 to divide."""
        made = any(piece.value == value and not piece.card for piece in pieces)
        return self.version > 2 and made and all(piece.value != top for piece in pieces)

    def _fail(self, layout: _Layout, refusal: Refusal, *, unless_explained: bool = False) -> None:
        """Keep the complaint of the reading that got furthest: it is what the child meant."""
        progress = layout.step_count - self.first_step
        if progress > self.furthest and not (unless_explained and self.furthest >= 0):
            self.furthest, self.refusal = progress, refusal


def _any_fraction(cards: Sequence[Card]) -> bool:
    return any(card.value.denominator != 1 for card in cards)


def _without_signs(
    left: _Part, operation: Operation, right: _Part
) -> tuple[Piece, Operation, Piece, bool]:
    """The step between the pieces themselves, and whether a minus sign is left before it."""
    if operation in (Operation.MULTIPLY, Operation.DIVIDE):
        return left.piece, operation, right.piece, left.negated != right.negated
    right_taken_away = right.negated != (operation is Operation.SUBTRACT)
    if left.negated == right_taken_away:
        return left.piece, Operation.ADD, right.piece, left.negated
    kept, taken_away = (right, left) if left.negated else (left, right)
    return kept.piece, Operation.SUBTRACT, taken_away.piece, False


def _as_typed(part: _Part) -> Fraction | str:
    """For a message, which must not work out a part that the child has not."""
    expression = part.expression
    if isinstance(expression, Fraction):
        return expression
    return f"({write_expression(expression, as_typed=True)})"


def _turned_round(part: _Part) -> _Part:
    """Be rid of a minus sign by turning a subtraction round: −(4 − 7) × 8 is (7 − 4) × 8."""
    first = part.rest.step_count - len(part.links) + 1
    links = {result_id(number): link for number, link in enumerate(part.links, first)}

    def turn(piece_id: str) -> bool:
        if (link := links.get(piece_id)) is None:
            return False
        left, operation, right = link.left, link.operation, link.right
        if operation is Operation.SUBTRACT:
            left, right = right, left
        elif not turn(left):
            if not turn(right):
                return False
            if operation is Operation.ADD:
                left, right = right, left
        operation = Operation.SUBTRACT if operation is Operation.ADD else operation
        links[piece_id] = Link(left, operation, right, -link.result)
        return True

    if not turn(part.piece.id):
        return part
    piece = replace(part.piece, value=-part.piece.value)
    return replace(part, piece=piece, links=tuple(links.values()), negated=False)
