"""Finding the pieces that the numbers in a typed calculation stand for.

A 6 may be a card or an earlier result, and 7/2 may be two cards or one result. The search tries
each reading, and keeps the one that is most often right and then uses the most cards. A −3 that
is no result is the card 3 taken away, so −3 + 6 is the step 6 − 3.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from .arithmetic import Arithmetic, Operation, Value, calculate
from .cards import Card
from .pieces import Link, Piece, fullest, lay_out, result_id
from .refusals import Reason, Refusal
from .typed import Claim, Expression, Join, value_of, write_expression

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


def match_claims(
    claims: Sequence[Claim],
    cards: Sequence[Card],
    links: Sequence[Link],
    arithmetic: Arithmetic,
    target: Value | None,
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
        search = _Search(cards, arithmetic, target)
        if found := search.best(claims, _Layout(lay_out(cards, start)[0], len(start))):
            return Match(found, afresh=not start)
        searches.append(search)
    raise max(searches, key=lambda search: search.furthest).refusal


class _Search:
    def __init__(self, cards: Sequence[Card], arithmetic: Arithmetic, target: Value | None) -> None:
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
            rank = (right, made.card_count if made else 0, end.pieces[-1].card_count)
            if rank > best_rank:
                best, best_rank = matched, rank
            if right == len(claims) and all(piece.card for piece in end.pieces[:-1]):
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
        for part in self._read(claim.expression, layout):
            if part.negated:
                continue  # There was nothing to take it away from.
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
        if (regrouped := _with_fraction(expression, layout.pieces)) is not None:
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
        # Pieces of one value and one size are as good as each other.
        by_size = {p.card_count: p for p in reversed(layout.pieces) if p.value == value}
        if not by_size:
            reason = Reason.CARD_USED_TWICE if value in self.seen else Reason.CARD_NOT_THERE
            self._fail(layout, Refusal(reason, value=value))
            if value < 0 and reason is Reason.CARD_NOT_THERE:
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

    def _fail(self, layout: _Layout, refusal: Refusal) -> None:
        """Keep the complaint of the reading that got furthest: it is what the child meant."""
        progress = layout.step_count - self.first_step
        if progress > self.furthest:
            self.furthest, self.refusal = progress, refusal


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
    return expression if isinstance(expression, Fraction) else f"({write_expression(expression)})"


def _with_fraction(join: Join, pieces: Sequence[Piece]) -> Expression | None:
    """Read a closing 7/2 as one number, if a piece has that value: also in 3 × 7/2."""
    if join.operation is not Operation.DIVIDE or not isinstance(join.right, Fraction):
        return None
    before = join.left
    top = before if isinstance(before, Fraction) else before.right
    if not isinstance(top, Fraction) or join.right == 0:
        return None
    value = top / join.right
    if value.denominator == 1 or all(piece.value != value for piece in pieces):
        return None
    if isinstance(before, Fraction):
        return value
    if before.operation in (Operation.MULTIPLY, Operation.DIVIDE):
        return Join(before.left, before.operation, value)
    return None
