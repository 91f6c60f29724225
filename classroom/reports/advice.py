"""Who needs an easier preset, and who is ready for a harder one.

A child is judged on their recent assigned games, at the level of the latest of them.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.db import transaction

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.assignments.presets import Preset, matching_preset
from classroom.figures import rounded
from classroom.people.models import Class, Student

from .gradebook import Row, gradebook
from .history import Played, Totals, by_student, terms_of, totals

_EASIER_BELOW = {"accuracy": 70, "best_play": 50}
_HARDER_FROM = {"accuracy": 90, "best_play": 85}
# With fewer games the advice is an early sign, and with fewer answers as well there is none.
_ENOUGH_ANSWERS = 12
_ENOUGH_GAMES = 3
_GAMES_JUDGED = 5


@dataclass(frozen=True)
class Finding:
    student: Student
    level: Preset
    totals: Totals
    # The presets that the child has yet to finish.
    owed: frozenset[str]

    @property
    def early(self) -> bool:
        return self.totals.games < _ENOUGH_GAMES

    @property
    def too_soon(self) -> bool:
        """One bad game is worth telling the teacher about. One good game may be luck."""
        thin = self.early and self.totals.asked < _ENOUGH_ANSWERS
        return thin or (self.totals.games == 1 and not self.struggles)

    @property
    def struggles(self) -> bool:
        return any(self._below(_EASIER_BELOW, part) for part in _EASIER_BELOW)

    @property
    def excels(self) -> bool:
        return not any(self._below(_HARDER_FROM, part) for part in _HARDER_FROM)

    @property
    def next_level(self) -> Preset | None:
        return self.level.easier if self.struggles else self.level.harder

    @property
    def has_next_level(self) -> bool:
        return self.next_level is not None and self.next_level.key in self.owed

    def _below(self, limits: dict[str, int], part: str) -> bool:
        figure = rounded(getattr(self.totals, part))
        return figure is not None and figure < limits[part]


@dataclass(frozen=True)
class Suggestion:
    """Children at one level, and the level to give them. There is none at a ladder's end."""

    level: Preset
    preset: Preset | None
    findings: list[Finding]

    @property
    def can_assign(self) -> bool:
        return self.preset is not None and not all(each.has_next_level for each in self.findings)


@dataclass(frozen=True)
class Advice:
    easier: list[Suggestion]
    harder: list[Suggestion]
    well_placed: list[Student]
    too_soon: list[Student]

    # For the page that explains the advice.
    easier_below = _EASIER_BELOW
    harder_from = _HARDER_FROM
    games_judged = _GAMES_JUDGED


def advise(rows: Sequence[Row], recent_games: Sequence[Played]) -> Advice:
    levels = {
        seat_id: _preset_of(terms.game, json.dumps(terms.options))
        for seat_id, terms in terms_of(recent_games).items()
        if terms.assignment_id
    }
    games_by_student = by_student(
        game for game in recent_games if game.seat_id in levels and game.score is not None
    )
    findings, too_soon = [], []
    for row in rows:
        own = games_by_student[row.student.pk]
        level = levels[own[0].seat_id] if own else None
        evidence = totals([game for game in own if levels[game.seat_id] is level][:_GAMES_JUDGED])
        finding = Finding(row.student, level, evidence, _owed(row)) if level else None
        if finding and not finding.too_soon:
            findings.append(finding)
        else:
            too_soon.append(row.student)
    return Advice(
        easier=_suggestions(each for each in findings if each.struggles),
        harder=_suggestions(each for each in findings if each.excels),
        well_placed=[each.student for each in findings if not (each.struggles or each.excels)],
        too_soon=too_soon,
    )


@transaction.atomic
def assign(school_class: Class, preset: Preset, students: Sequence[Student]) -> Assignment | None:
    """Give the preset to those who do not have it to do already, so a double click is harmless."""
    school_class.lock()
    opening.lock(students)
    book = gradebook(list(school_class.assignments.filter(preset=preset.key)), students)
    without = [row.student for row in book.rows if not _owed(row)]
    if not without:
        return None
    assignment = Assignment.from_preset(school_class, preset)
    assignment.whole_class = False
    assignment.save()
    assignment.students.set(without)
    assignment.announce()
    return assignment


def _owed(row: Row) -> frozenset[str]:
    return frozenset(
        cell.assignment.preset
        for cell in row.cells
        if cell.standing.owed and cell.standing.playable
    )


def _suggestions(findings: Iterable[Finding]) -> list[Suggestion]:
    by_level: dict[str, Suggestion] = {}
    for finding in findings:
        empty = Suggestion(finding.level, finding.next_level, [])
        by_level.setdefault(finding.level.key, empty).findings.append(finding)
    return sorted(by_level.values(), key=lambda each: -len(each.findings))


@lru_cache(maxsize=256)
def _preset_of(game: str, options_json: str) -> Preset | None:
    return matching_preset(game, json.loads(options_json))
