"""How a game prints its numbers."""

from decimal import Decimal

from msgspec import Struct

from .arithmetic import Operation, Value

_MOST_PLACES = 12
_MINUS = Operation.SUBTRACT.symbol


class Notation(Struct, frozen=True, omit_defaults=True):
    """A number that does not fit it is printed as a fraction in lowest terms."""

    decimal: bool = False
    denominator: int = 0  # kept where it can be, so that 2/8 + 4/8 is 6/8
    mixed: bool = False

    def write(self, value: Value) -> str:
        """As children see it: 7, −2, 3/4, 6/8, 1 3/4 or 0.25."""
        if self.mixed and value > 1 and value.denominator > 1:
            return f"{value // 1}\N{NO-BREAK SPACE}{self.ascii(value % 1)}"
        return self.ascii(value).replace("-", _MINUS)

    def ascii(self, value: Value) -> str:
        """The same with a hyphen for a minus sign, which `Fraction` can read back."""
        if value.denominator == 1:
            return str(value)
        if self.decimal:
            for places in range(1, _MOST_PLACES + 1):
                if 10**places % value.denominator == 0:
                    return f"{Decimal(f'{value * 10**places}e-{places}'):f}"
        if self.denominator and self.denominator % value.denominator == 0:
            return f"{value * self.denominator}/{self.denominator}"
        return str(value)


PLAIN = Notation()
