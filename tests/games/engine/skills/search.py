"""A plain search for every solution, which shares no code with the dealer or the solver."""

from fractions import Fraction
from itertools import combinations, permutations, product
from operator import add, mul, sub, truediv

OPERATORS = {"+": add, "-": sub, "*": mul, "/": truediv}


def calculations(numbers, signs, *, negatives, remainders):
    """Every way to join all the numbers, as (result, steps). A step is (a, sign, b, result)."""
    if len(numbers) == 1:
        yield Fraction(numbers[0]), ()
        return
    for (i, a), (j, b) in permutations(enumerate(numbers), 2):
        rest = [number for place, number in enumerate(numbers) if place not in (i, j)]
        for sign in signs:
            if (sign in "+*" and i > j) or (sign == "/" and b == 0):
                continue
            result = OPERATORS[sign](Fraction(a), b)
            uneven = sign == "/" and result.denominator != 1
            if (result < 0 and not negatives) or (uneven and not remainders):
                continue
            later = calculations([result, *rest], signs, negatives=negatives, remainders=remainders)
            for end, steps in later:
                yield end, ((a, sign, b, result), *steps)


def sums_of_some(cards):
    return {
        sum(map(mul, signs, some))
        for size in range(1, len(cards) + 1)
        for some in combinations(cards, size)
        for signs in product((1, -1), repeat=size)
    }


def without_brackets(cards):
    """What the cards make when written in a row with signs between them, and even divisions."""
    made = set()
    for first, *rest in permutations(cards):
        for signs in product(OPERATORS, repeat=len(rest)):
            terms = [Fraction(first)]
            for sign, card in zip(signs, rest, strict=True):
                if sign in "+-":
                    terms.append(OPERATORS[sign](Fraction(0), card))
                else:
                    terms[-1] = OPERATORS[sign](terms[-1], card)
            if all(term.denominator == 1 for term in terms):
                made.add(sum(terms))
    return made
