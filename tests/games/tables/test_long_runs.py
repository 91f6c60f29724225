"""What `deal` and `simulate` do when asked for a great many."""

from io import StringIO
from itertools import islice

import pytest
from django.core.management import call_command

from games.engine.skills import Practice, puzzles

DEAL, SIMULATE = "deal division --count 3", "simulate low high --games 3"


class Terminal(StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("line", "stdout", "stderr", "has_bar"),
    [
        (DEAL, StringIO, Terminal, True),
        (DEAL, Terminal, Terminal, False),
        (DEAL, StringIO, StringIO, False),
        (SIMULATE, Terminal, Terminal, True),
        (SIMULATE, Terminal, StringIO, False),
    ],
)
def test_progress_goes_only_to_a_terminal(monkeypatch, line, stdout, stderr, has_bar):
    words = [*line.split(), "--seed", "1", "--json"]
    call_command(*words, stdout=(plain := StringIO()))
    monkeypatch.setattr("games.tables.management.progress._QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr", errors := stderr())
    call_command(*words, stdout=(out := stdout()))
    assert out.getvalue() == plain.getvalue()
    assert "0%|" in errors.getvalue() if has_bar else not errors.getvalue()


def test_the_dealer_remembers_only_so_many_deals(monkeypatch):
    monkeypatch.setattr("games.engine.skills.dealer._DEALS_REMEMBERED", 10)
    dealer = puzzles(Practice("times-6-9"), "1")
    assert max(len(dealer.gi_frame.f_locals["seen"]) for _deal in islice(dealer, 35)) == 10
