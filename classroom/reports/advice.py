"""Who needs an easier preset, and who is ready for a harder one.

A child is judged on their recent assigned games, at the preset and step of the latest of them.
Moving up also takes turns in which they did what that preset is for.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean

from django.db import transaction

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.assignments.presets import STEP_NAMES, Preset, matching_preset
from classroom.common.figures import rounded
from classroom.people.models import Class, Student
from games.engine.arithmetic import Operation, Step
from games.engine.skills import DEFAULT_STEP, STEPS
from games.engine.skills.skill import is_padding
from games.engine.storage import from_data
from games.tables.models import Turn

from .gradebook import Row, gradebook
from .history import Played, Terms, Totals, by_student, terms_of, totals

_EASIER_BELOW = {"accuracy": 70, "best_play": 50}
_HARDER_FROM = {"accuracy": 90, "best_play": 85}
# With fewer games the advice is an early sign, and with fewer answers as well there is none.
_ENOUGH_ANSWERS = 12
_ENOUGH_GAMES = 3
_GAMES_JUDGED = 5
# Of the turns judged, the share that must use the skill before a child is moved up from it.
_USED_FROM = 0.6


@dataclass(frozen=True)
class Finding:
    student: Student
    preset: Preset
    totals: Totals
    # The presets that the child has yet to finish, each as `_key` writes it.
    owed: frozenset[str]
    step: int | None = None
    # Whether enough of their turns used the skill.
    has_used_skill: bool = True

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
        high = not any(self._below(_HARDER_FROM, part) for part in _HARDER_FROM)
        return high and self.has_used_skill

    @property
    def next_preset(self) -> Preset | None:
        if self._adjacent_step in STEPS:
            return self.preset
        return self.preset.easier if self.struggles else self.preset.harder

    @property
    def next_step(self) -> int | None:
        """A new skill is begun at its easy step, and an earlier one at its medium step."""
        if self.step is None or self._adjacent_step in STEPS:
            return self._adjacent_step
        return DEFAULT_STEP if self.struggles else STEPS[0]

    @property
    def step_name(self) -> str:
        return str(STEP_NAMES.get(self.step or 0, ""))

    @property
    def _adjacent_step(self) -> int | None:
        return self.step and self.step + (-1 if self.struggles else 1)

    @property
    def has_next_preset(self) -> bool:
        return (
            self.next_preset is not None and _key(self.next_preset.key, self.next_step) in self.owed
        )

    def _below(self, limits: dict[str, int], part: str) -> bool:
        figure = rounded(getattr(self.totals, part))
        return figure is not None and figure < limits[part]


@dataclass(frozen=True)
class Suggestion:
    """Children who played one preset, and the `preset` to give them, if there is another."""

    played: Preset
    preset: Preset | None
    findings: list[Finding]
    step: int | None = None

    @property
    def step_name(self) -> str:
        return str(STEP_NAMES.get(self.step or 0, ""))

    @property
    def can_assign(self) -> bool:
        all_have_it = all(finding.has_next_preset for finding in self.findings)
        return self.preset is not None and not all_have_it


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
    used_from = round(100 * _USED_FROM)


def advise(rows: Sequence[Row], recent_games: Sequence[Played]) -> Advice:
    terms = terms_of(recent_games)
    # Focus facts take the place of a skill's own, so such a game says nothing of the skill.
    presets = {
        game.seat_id: (_preset_at(played, game.skill), game.step)
        for game in recent_games
        if (played := terms.get(game.seat_id)) and played.assignment_id and not game.focus
    }
    games_by_student = by_student(
        game for game in recent_games if game.seat_id in presets and game.score is not None
    )
    findings, too_soon = [], []
    to_check: dict[int, Finding] = {}
    for row in rows:
        own = games_by_student[row.student.pk]
        preset, step = presets[own[0].seat_id] if own else (None, None)
        judged = [game for game in own if presets[game.seat_id] == (preset, step)][:_GAMES_JUDGED]
        finding = Finding(row.student, preset, totals(judged), _owed(row), step) if preset else None
        if finding and not finding.too_soon:
            findings.append(finding)
            if finding.excels:
                to_check.update({game.seat_id: finding for game in judged})
        else:
            too_soon.append(row.student)
    unproven = _unproven(to_check)
    findings = [replace(found, has_used_skill=found.student not in unproven) for found in findings]
    return Advice(
        easier=_suggestions(finding for finding in findings if finding.struggles),
        harder=_suggestions(finding for finding in findings if finding.excels),
        well_placed=[found.student for found in findings if not (found.struggles or found.excels)],
        too_soon=too_soon,
    )


@transaction.atomic
def assign(
    school_class: Class, preset: Preset, students: Sequence[Student], step: int | None = None
) -> Assignment | None:
    """Give the preset to those who do not have it to do already, so a double click is harmless."""
    school_class.lock()
    opening.lock(students)
    book = gradebook(list(school_class.assignments.filter(preset=preset.key)), students)
    step = (step or DEFAULT_STEP) if preset.skill else None
    without = [row.student for row in book.rows if _key(preset.key, step) not in _owed(row)]
    if not without:
        return None
    assignment = Assignment.from_preset(school_class, preset)
    if step:
        assignment.options["step"] = step
    assignment.whole_class = False
    assignment.save()
    assignment.students.set(without)
    assignment.announce()
    return assignment


def _unproven(findings: Mapping[int, Finding]) -> set[Student]:
    """The children, of those at these seats, who got their scores without using the skill."""
    demanding = {seat: found for seat, found in findings.items() if _is_demanding(found.preset)}
    uses: dict[Student, list[bool]] = {finding.student: [] for finding in demanding.values()}
    for turn in Turn.objects.filter(seat__in=list(demanding)):
        finding = demanding[turn.seat_id]
        uses[finding.student].append(_uses(turn, finding.preset))
    return {student for student, own in uses.items() if not own or fmean(own) < _USED_FROM}


def _is_demanding(preset: Preset) -> bool:
    """Whether it asks for more than adding and subtracting, which any play uses."""
    return bool(preset.skill) or "arithmetic" in preset.options


def _uses(turn: Turn, preset: Preset) -> bool:
    if preset.skill:
        return turn.calls_on_skill
    return any(
        step.operation in (Operation.MULTIPLY, Operation.DIVIDE)
        and not is_padding(step.left, step.operation, step.right, step.result)
        for step in from_data(turn.steps, tuple[Step, ...])
    )


def _key(preset: str, step: int | None) -> str:
    return f"{preset}/{step}" if step else preset


def _owed(row: Row) -> frozenset[str]:
    return frozenset(
        _key(cell.assignment.preset, cell.assignment.options.get("step"))
        for cell in row.cells
        if cell.standing.owed and cell.standing.playable
    )


def _suggestions(findings: Iterable[Finding]) -> list[Suggestion]:
    by_preset: dict[str, Suggestion] = {}
    for finding in findings:
        empty = Suggestion(finding.preset, finding.next_preset, [], finding.next_step)
        by_preset.setdefault(_key(finding.preset.key, finding.step), empty).findings.append(finding)
    return sorted(by_preset.values(), key=lambda suggestion: -len(suggestion.findings))


def _preset_at(terms: Terms, skill: str) -> Preset | None:
    """The preset that a seat played. Its skill may differ from its table's."""
    return _preset_of(terms.game, json.dumps({"skill": skill} if skill else terms.options))


@lru_cache(maxsize=256)
def _preset_of(game: str, options_json: str) -> Preset | None:
    return matching_preset(game, json.loads(options_json))
