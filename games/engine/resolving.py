"""Working out what a move's text means. The meaning is stored, so a replay reads no text."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from .answers import Question, asked_in, solve
from .arithmetic import Step, Value
from .cards import Card
from .claims import Calculation, Claim
from .expressions import Join, Numeral, dump_expression, write_expression, write_number
from .matching import Match, best_reading, match_claims
from .moves import Claimed, GiveAnswer, PlayProblem, Reading, TakeStep, TypeCalculation
from .options import CalculationOptions
from .pieces import lay_out
from .refusals import Reason, Refusal
from .skills import Problem
from .typed import read_answer, read_calculation
from .workspace import Work

_SHORT_DECIMALS = 1000  # are whole numbers of thousandths


def resolve_answer(move: GiveAnswer, question: Question) -> GiveAnswer:
    given = read_answer(move.answer, question.expression, move.version)
    _refuse_rounded(given, solve(question), move.version)
    return replace(move, meaning=dump_expression(given))


def resolve_problem(move: PlayProblem, problem: Problem) -> PlayProblem:
    given = read_answer(move.answer, asked_in(problem), move.version)
    _refuse_rounded(given, problem.value, move.version)
    return replace(move, meaning=dump_expression(given))


def resolve_step(
    move: TakeStep, work: Work, cards: Sequence[Card], options: CalculationOptions
) -> TakeStep:
    step = work.step_of(move, cards, options)
    _check_sign(step, options)
    given = read_answer(move.answer, Join(step.left, step.operation, step.right), move.version)
    _refuse_rounded(given, step.result, move.version)
    return replace(move, meaning=dump_expression(given))


def resolve_calculation(
    move: TypeCalculation,
    work: Work,
    cards: Sequence[Card],
    options: CalculationOptions,
    target: Value | None = None,
) -> TypeCalculation:
    """A line with no result claims `target`. With no target, one expression takes every card."""

    def fit(reading: Calculation) -> Match:
        if options.one_expression:
            return _match_one_expression(reading, work, cards, options, target)
        return match_claims(
            reading.claims, cards, work.links, options.arithmetic, target, move.version
        )

    calculation, match = best_reading(read_calculation(move.text, move.version), cards, fit)
    links = () if match.afresh else work.links
    claimed, to_retype = [], ""
    for place, claim in enumerate(match.claims):
        if not claim.links:
            continue  # A lone number asks for no arithmetic.
        links += claim.links
        if not options.allows_negatives:
            for step in lay_out(cards, links)[1]:
                _check_sign(step, options)
        _refuse_rounded(claim.given, claim.expected, move.version)
        asked, given = dump_expression(claim.expression), dump_expression(claim.given)
        claimed.append(Claimed(asked, given, claim.links))
        if claim.given != claim.expected:
            to_retype = _write_claims(calculation.claims[place:], as_typed=move.version > 1)
            break
    claims_target = calculation.claims[place].result is None
    reading = Reading(tuple(claimed), match.afresh, claims_target, calculation.run_on, to_retype)
    return replace(move, meaning=reading)


def _match_one_expression(
    reading: Calculation,
    work: Work,
    cards: Sequence[Card],
    options: CalculationOptions,
    target: Value | None,
) -> Match:
    if len(reading.claims) > 1:
        raise Refusal(Reason.ONE_EXPRESSION_ONLY)
    try:
        match = match_claims(reading.claims, cards, (), options.arithmetic, target, reading.version)
    except Refusal as refusal:
        results = [piece.value for piece in work.pieces(cards) if not piece.card]
        if refusal.reason is Reason.CARD_NOT_THERE and refusal.params["value"] in results:
            raise Refusal(Reason.ONE_EXPRESSION_ONLY) from None
        raise
    if target is None and len(match.claims[0].links) + 1 < len(cards):
        raise Refusal(Reason.CARDS_LEFT_OVER)
    return match


def _check_sign(step: Step, options: CalculationOptions) -> None:
    """A child who has not met negative numbers is asked to turn 2 − 7 round, and is not marked."""
    if step.result < 0 and not options.allows_negatives:
        raise Refusal(Reason.BELOW_ZERO, left=step.left, right=step.right)


def _refuse_rounded(given: Fraction, expected: Fraction, version: int) -> None:
    """Where the answer has no short decimal, one that is right as far as it goes is no miss."""
    places = given.decimal_places if isinstance(given, Numeral) else 0
    if version == 1 or not places or given == expected:
        return
    last_place = Fraction(1, 10**places)
    is_near = abs(given - expected) <= last_place / 2
    if version > 2:
        is_cut_off = given == int(expected / last_place) * last_place
        is_near = (is_near or is_cut_off) and _SHORT_DECIMALS % expected.denominator != 0
    if is_near:
        raise Refusal(Reason.ROUNDED, value=given)


def _write_claims(claims: Sequence[Claim], *, as_typed: bool) -> str:
    return "; ".join(
        write_expression(claim.expression, as_typed=as_typed)
        + ("" if claim.result is None else f" = {write_number(claim.result, as_typed=as_typed)}")
        for claim in claims
    )
