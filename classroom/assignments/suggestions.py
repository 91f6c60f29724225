"""What a class's records say is worth assigning."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext

from classroom.learning.portrait import Portrait, portraits_of
from classroom.people.models import Class, Student
from games.engine.skills import SKILLS, STEPS, write_focus

from . import opening
from .models import Adjustment, Assignment
from .presets import PRESETS, SKILL_GAME, Preset
from .standings import standings

_MOST = 3
# Any skill of facts would do, since each child's own take the place of its facts.
_OWN_FACTS_PRESET = "war-times-6-9"
_OWN_FACTS = 8


@dataclass(frozen=True)
class Suggestion:
    preset: Preset
    step: int
    students: list[Student]  # none where it is only the class's grade that suggests it


def skills_needed(school_class: Class, portraits: Sequence[Portrait]) -> list[Suggestion]:
    """Those that the most children are working on, or else the first of the class's grade."""
    by_skill: dict[str, list[Portrait]] = defaultdict(list)
    for portrait in portraits:
        for skill in portrait.working_on[:1]:
            by_skill[skill.key].append(portrait)
    of_grade = [key for key, skill in SKILLS.items() if skill.grade == school_class.grade]
    return [
        Suggestion(
            PRESETS[f"{SKILL_GAME}-{key}"],
            median_low([one.record.skills[key].step for one in by_skill[key]] or STEPS[:1]),
            [portrait.student for portrait in by_skill[key]],
        )
        for key in (sorted(by_skill, key=lambda key: -len(by_skill[key])) or of_grade)[:_MOST]
    ]


@transaction.atomic
def assign_own_facts(school_class: Class) -> Assignment | None:
    """To each child who has weak facts, unless they have yet to finish the last such assignment."""
    school_class.lock()
    students = list(school_class.students.all())
    opening.lock(students)
    own = Adjustment.objects.filter(assignment__school_class=school_class).exclude(focus="")
    given = set(own.values_list("assignment", "student"))
    found = standings(school_class.assignments.filter(pk__in=own.values("assignment")), students)
    to_do = {pair for pair, standing in found.items() if standing.owed and standing.playable}
    busy = {child for _assignment, child in given & to_do}
    focuses = {
        portrait.student: write_focus(portrait.facts_to_learn(_OWN_FACTS))
        for portrait in portraits_of(students)
        if portrait.weak_facts and portrait.student.pk not in busy
    }
    if not focuses:
        return None
    assignment = Assignment.from_preset(school_class, PRESETS[_OWN_FACTS_PRESET])
    with translation.override(school_class.language):
        assignment.title = gettext("War: My facts")
    assignment.whole_class = False
    assignment.save()
    assignment.students.set(focuses)
    Adjustment.objects.bulk_create(
        Adjustment(assignment=assignment, student=student, focus=focus)
        for student, focus in focuses.items()
    )
    assignment.announce()
    return assignment
