"""The engine's codes, in words that a child can read."""

from fractions import Fraction

from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from games.engine.refusals import Reason, Refusal
from games.engine.slips import Slip
from games.engine.teaching import Idea
from games.engine.typed import write_number

# The engine cannot import Django, so titles that differ by language are marked here.
_TITLES = [gettext_noop("Beat the Dealer"), gettext_noop("War"), gettext_noop("Salute")]

_REFUSALS = {
    Reason.GAME_OVER: _("This game is over."),
    Reason.NOT_YOUR_TURN: _("It is not your turn yet."),
    Reason.NOT_NOW: _("You can’t do that right now."),
    Reason.NO_SUCH_CARD: _("Pick from the cards that you can see."),
    Reason.CARD_NOT_THERE: _("There is no %(value)s to use."),
    Reason.CARD_USED_TWICE: _("You can use that %(value)s only once."),
    Reason.OPERATION_NOT_IN_PLAY: _("This game has no %(operation)s. Use + or −."),
    Reason.UNEVEN_DIVISION: _("%(left)s ÷ %(right)s does not come out even. Try another way."),
    Reason.DIVISION_BY_ZERO: _("You can’t divide by 0."),
    Reason.BELOW_ZERO: _("Start with the bigger number. Try %(right)s − %(left)s."),
    Reason.NOTHING_TYPED: _("Type your answer first."),
    Reason.NOT_A_NUMBER: _("Type just a number, like 7."),
    Reason.WHOLE_NUMBER_AS_FRACTION: _("Work it out. Write your answer as a whole number."),
    Reason.REMAINDER: _("No remainders here. Give the exact answer, or try another way."),
    Reason.ROUNDED: _("%(value)s is close, but it is rounded. Give the exact answer."),
    Reason.NOTHING_TO_TAKE_FROM: _("That minus sign needs a card to take away from."),
    Reason.TOO_LONG: _("That is too long. The limit is %(limit)s."),
    Reason.TOO_DEEP: _("That has too many parentheses. The limit is %(limit)s deep."),
    Reason.TOO_MANY_OPERATIONS: _("That has too many steps. The limit is %(limit)s."),
    Reason.UNKNOWN_SYMBOL: _("I don’t know the sign “%(symbol)s”."),
    Reason.UNMATCHED_BRACKET: _("A parenthesis is missing its partner."),
    Reason.UNREADABLE: _("I can’t read that. Write it like 6 + 2 = 8."),
    Reason.RESULT_MISSING: _("Write = and what it makes, like 6 + 2 = 8."),
    Reason.JOKER_VALUE_OUT_OF_RANGE: _("Pick a number from %(lowest)s to %(highest)s."),
    Reason.ONE_EXPRESSION_ONLY: _("In this game, type it all as one calculation."),
    Reason.NOTHING_TO_UNDO: _("There is nothing to undo."),
    Reason.TARGET_NOT_MADE: _("You have not made %(target)s yet."),
    Reason.CARDS_LEFT_OVER: _("Use all of your cards first."),
    Reason.NO_MORE_CARDS: _("You can’t take any more cards."),
    Reason.HINTS_OFF: _("Hints are off in this game."),
    Reason.NO_MORE_HINTS: _("There are no more hints."),
}

# What a slip is called in reports.
SLIPS = {
    Slip.ADDED_INSTEAD.value: _("Added instead of subtracted"),
    Slip.SUBTRACTED_INSTEAD.value: _("Subtracted instead of added"),
    Slip.SUBTRACTED_BACKWARDS.value: _("Subtracted in the wrong order"),
    Slip.SMALLER_DIGIT_FROM_LARGER.value: _("Took the smaller digit from the larger"),
    Slip.NEIGHBORING_FACT.value: _("A neighboring times-table fact"),
    Slip.LEFT_TO_RIGHT.value: _("Left to right instead of × and ÷ first"),
    Slip.ROWS_NOT_SHIFTED.value: _("Multiplied by each digit as if it were ones"),
    Slip.OFF_BY_ONE.value: _("Off by one"),
    Slip.OFF_BY_TEN.value: _("Off by ten"),
    Slip.WORKED_ACROSS.value: _("Worked across numerators and denominators"),
    Slip.NUMERATORS_NOT_RENAMED.value: _("Changed the denominator but not the numerators"),
    Slip.KEPT_DENOMINATOR.value: _("Kept the denominator in × or ÷"),
    Slip.SCALED_BOTH_PARTS.value: _("Multiplied both numerator and denominator"),
    Slip.INVERTED_WRONG_FRACTION.value: _("Inverted the wrong fraction"),
    Slip.CROSS_MULTIPLIED.value: _("Cross-multiplied, or inverted to multiply"),
    Slip.MULTIPLIED_INSTEAD.value: _("Multiplied instead of divided"),
    Slip.ADDED_FOR_TIMES.value: _("Added instead of multiplied"),
    Slip.POINTS_NOT_LINED_UP.value: _("Did not line up the decimal points"),
    Slip.NO_REGROUPING_AT_POINT.value: _("Did not regroup with decimals"),
    Slip.POINT_MISPLACED.value: _("Misplaced the decimal point"),
    Slip.WRONG_SIGN.value: _("Right size, wrong sign"),
    Slip.IGNORED_SIGN.value: _("Ignored a negative sign"),
}

# What the coach says about it to the child.
SLIP_TIPS = {
    Slip.ADDED_INSTEAD.value: _("You added. This one is take away."),
    Slip.SUBTRACTED_INSTEAD.value: _("You took away. This one is add."),
    Slip.SUBTRACTED_BACKWARDS.value: _("You took away in the wrong order."),
    Slip.SMALLER_DIGIT_FROM_LARGER.value: _("Look at the ones. You need to break up a ten."),
    Slip.NEIGHBORING_FACT.value: _("That is the times fact next door."),
    Slip.LEFT_TO_RIGHT.value: _("Do × and ÷ before + and −."),
    Slip.ROWS_NOT_SHIFTED.value: _("Look at what each digit is worth. The 1 in 12 is ten."),
    Slip.OFF_BY_ONE.value: _("So close! You are off by one."),
    Slip.OFF_BY_TEN.value: _("Check the tens. You are off by ten."),
    Slip.WORKED_ACROSS.value: _(
        "The bottom number is the size of the parts. Keep the parts one size."
    ),
    Slip.NUMERATORS_NOT_RENAMED.value: _("When the bottom number changes, the top changes too."),
    Slip.KEPT_DENOMINATOR.value: _("With × and ÷, work on the bottom numbers too."),
    Slip.SCALED_BOTH_PARTS.value: _("Multiply only the top by the whole number."),
    Slip.INVERTED_WRONG_FRACTION.value: _("Flip the second number, not the first."),
    Slip.CROSS_MULTIPLIED.value: _("Multiply top by top, and bottom by bottom."),
    Slip.MULTIPLIED_INSTEAD.value: _("You multiplied. This one is divide."),
    Slip.ADDED_FOR_TIMES.value: _("You added. This one is times."),
    Slip.POINTS_NOT_LINED_UP.value: _("Line up the points. Tenths go with tenths."),
    Slip.NO_REGROUPING_AT_POINT.value: _("Look for a trade. Ten tenths make one whole."),
    Slip.POINT_MISPLACED.value: _("Check where the point goes. About how big should it be?"),
    Slip.WRONG_SIGN.value: _("Check the sign. Is it above or below zero?"),
    Slip.IGNORED_SIGN.value: _("Look at the minus signs. Think of a number line."),
}

# Each strategy in a sentence, which stands beside its picture and its parts.
IDEAS = {
    Idea.COUNT: _("Touch each dot as you count. A full row is five."),
    Idea.MATCH_UP: _("Match them up. Which row has some left over?"),
    Idea.ZERO: _("Zero changes nothing."),
    Idea.COUNT_ON: _("Start with the big number. Count on."),
    Idea.DOUBLE: _("It is a double: two rows the same."),
    Idea.NEAR_DOUBLE: _("It is a double, and one more."),
    Idea.PARTNERS: _("These two fill the ten."),
    Idea.TEN_AND_SOME: _("A full ten, and some more."),
    Idea.MAKE_TEN: _("Fill the ten first. Then add the rest."),
    Idea.CROSS_OUT: _("Cross them out. Count what is left."),
    Idea.THINK_ADDITION: _("Think of the sum that you know."),
    Idea.THROUGH_TEN: _("Go down to ten first. Then take away the rest."),
    Idea.HOP: _("Hop in easy parts."),
    Idea.NO_GROUPS: _("With zero, there is nothing to count."),
    Idea.ONE_GROUP: _("There is just one row."),
    Idea.TWO_GROUPS: _("Two rows make a double."),
    Idea.TENS: _("Count the rows in tens."),
    Idea.HALF_OF_TEN: _("Five rows are half of ten rows."),
    Idea.DOUBLE_TWICE: _("Double it. Then double it again."),
    Idea.GROUP_MORE: _("Use a fact that you know. Add one more row."),
    Idea.GROUP_LESS: _("Start with ten rows. Take one row away."),
    Idea.SPLIT: _("Split it into two easy parts."),
    Idea.THINK_MULTIPLICATION: _("Think of the times fact that you know."),
    Idea.COUNT_ROWS: _("Put them in equal rows. How many rows?"),
    Idea.TIMES_TENS: _("Find how many tens there are."),
    Idea.FIRST_THINGS_FIRST: _("Parentheses come first. Then × and ÷. Then + and −."),
    Idea.PARTS_OF_A_LINE: _("Count the parts from 0 to 1. Then count the parts to the dot."),
    Idea.CUT_FINER: _("What happens to the bottom number happens to the top."),
    Idea.COUNT_PARTS: _("The parts are one size, so count them."),
    Idea.SAME_SIZE_PARTS: _("Make the parts one size first."),
    Idea.SHARE_AND_TAKE: _("Cut it into equal shares. Then take as many as you need."),
    Idea.PART_OF_A_PART: _("Multiply top by top, and bottom by bottom."),
    Idea.IGNORE_THE_POINT: _("Work with whole numbers. Then see to the point."),
    Idea.PERCENT_AS_FRACTION: _("Turn the percent into an easy fraction."),
    Idea.THROUGH_ZERO: _("Hop along the line. Watch for zero."),
    Idea.ADD_THE_OPPOSITE: _("Taking away a negative is the same as adding."),
    Idea.SAME_SIGNS: _("Two negatives give a positive."),
    Idea.DIFFERENT_SIGNS: _("One negative gives a negative."),
}


def refusal(refused: Refusal) -> str:
    params = {
        name: write_number(value, as_typed=True) if isinstance(value, Fraction) else value
        for name, value in refused.params.items()
    }
    return str(_REFUSALS[refused.reason]) % params
