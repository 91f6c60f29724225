"""How many real wrong answers get a telling name: python -m tests.benchmarks.slips FILE

FILE is a CSV of `left`, `operation`, `right`, `given` and `children`, the number who gave that
answer. docs/performance.md says where ours comes from.
"""

import csv
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

from games.engine.arithmetic import Operation
from games.engine.expressions import Join, Numeral
from games.engine.slips import Slip, name_slip

# These say how far out an answer is, and nothing of why.
NOT_TELLING = (None, Slip.OFF_BY_ONE, Slip.OFF_BY_TEN)


def main(path):
    named = Counter()
    for row in csv.DictReader(Path(path).read_text("utf-8").splitlines()):
        asked = Join(Fraction(row["left"]), Operation(row["operation"]), Fraction(row["right"]))
        given = Numeral.of(Fraction(row["given"]), row["given"])
        named[name_slip(asked, given)] += int(row["children"])
    for slip, count in named.most_common():
        print(f"{count:5}  {slip or 'no name'}")
    telling = sum(count for slip, count in named.items() if slip not in NOT_TELLING)
    print(f"A telling name for {telling} of {named.total()}: {telling / named.total():.0%}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
