"""One assignment in which each child is dealt the facts that they have been missing."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext

from classroom.assignments import opening
from classroom.assignments.models import Adjustment, Assignment
from classroom.assignments.presets import PRESETS
from classroom.assignments.standings import standings
from classroom.learning.progress import progress_of
from classroom.people.models import Class, Student
from classroom.practice.models import PracticePlan
from games.engine.arithmetic import Operation
from games.engine.skills import Fact, write_focus

from . import history
from .gradebook import roster
from .skills.facts import Facts, Tally, facts_by_student

# Any times skill would do, since focus facts take the place of its tables.
_PRESET = "quad-times-6-9"
_MOST_FACTS = 5  # one for each turn of a game
_GAMES = 2  # a child may have only one fact
_KNOWN_FROM = 80


def missed_facts(
    students: Sequence[Student], games: Sequence[history.Played]
) -> dict[Student, str]:
    """The focus for each child who has missed a fact that a deal can call for."""
    facts = facts_by_student(games)
    in_practice = _weak_in_practice(students)
    focuses = {}
    for student in students:
        weak = dict.fromkeys([*_missed(facts[student.pk]), *in_practice.get(student.pk, ())])
        if chosen := [fact for fact in weak if fact.can_be_focus][:_MOST_FACTS]:
            focuses[student] = write_focus(chosen)
    return focuses


@transaction.atomic
def assign_missed_facts(school_class: Class) -> Assignment | None:
    """Those who have yet to finish their last such assignment get no other."""
    school_class.lock()
    students = roster(school_class)
    opening.lock(students)
    focuses = missed_facts(students, history.recent_games_of(students))
    own = Adjustment.objects.filter(assignment__school_class=school_class).exclude(focus="")
    given = set(own.values_list("assignment", "student"))
    found = standings(school_class.assignments.filter(pk__in=own.values("assignment")), students)
    to_do = {pair for pair, standing in found.items() if standing.owed and standing.playable}
    busy = {child for _assignment, child in given & to_do}
    focuses = {student: focus for student, focus in focuses.items() if student.pk not in busy}
    if not focuses:
        return None
    assignment = Assignment.from_preset(school_class, PRESETS[_PRESET])
    with translation.override(school_class.language):
        assignment.title = gettext("Quad: My facts")
    assignment.whole_class, assignment.games_required = False, _GAMES
    assignment.save()
    assignment.students.set(focuses)
    Adjustment.objects.bulk_create(
        Adjustment(assignment=assignment, student=student, focus=focus)
        for student, focus in focuses.items()
    )
    assignment.announce()
    return assignment


def _weak_in_practice(students: Sequence[Student]) -> dict[int, list[Fact]]:
    if not PracticePlan.objects.filter(school_class__students__in=students).exists():
        return {}
    return {child: own.weak_facts for child, own in progress_of(students).items()}


def _missed(facts: Facts) -> list[Fact]:
    """The worst first. A division counts with the multiplication that it undoes."""
    families: dict[Fact, Tally] = {}
    for asked, tally in facts.tallies.items():
        fact = Fact.of(asked.left, Operation(asked.operation), asked.right)
        if fact:
            families.setdefault(fact, Tally()).add(tally.asked, tally.right)
    weak = [fact for fact, tally in families.items() if tally.accuracy < _KNOWN_FROM]
    weak.sort(key=lambda fact: (-families[fact].missed, families[fact].accuracy, fact))
    return weak
