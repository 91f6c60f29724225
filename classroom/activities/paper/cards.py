"""Problems on paper: a skill's deck, a child's flash cards, and a small group's lesson."""

from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from random import Random

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from classroom.assignments.presets import STEP_NAMES
from classroom.common.ids import IdMultipleChoiceField
from classroom.learning.choosing import like_the_last_miss
from classroom.learning.course import FACTS_OF
from classroom.learning.models import skill_choices
from classroom.learning.needs import wrong_rule
from classroom.learning.portrait import Portrait, portrait_of, portraits_of
from classroom.people.access import TeacherRequest, child_in_care, own_class, teacher_required
from classroom.people.models import Student
from games.engine.skills import (
    DEFAULT_STEP,
    SKILLS,
    Fact,
    Form,
    Practice,
    Problem,
    fact_problem,
    hand_of,
)
from games.engine.teaching import Subject, plan_lesson
from games.engine.teaching.strategy import TenFrames
from games.tables.coaching import Working
from games.tables.sketches import Sketch, bare_point, sketch_of
from games.tables.templatetags.problems import in_words

_A_SHEET = 12  # cards


@dataclass(frozen=True)
class Printed:
    """A problem in black line, for `paper/_problem.html`."""

    problem: Problem

    @property
    def caption(self) -> str:
        return "" if self.problem.form is Form.SUM else in_words(self.problem)

    @property
    def sketches(self) -> list[Sketch | None]:
        problem = self.problem
        if SKILLS[problem.skill].in_dots:
            return [sketch_of(TenFrames(int(count))) for count in problem.terms]
        return [bare_point(problem.text)] if problem.form is Form.LINE else []

    @property
    def text(self) -> str:
        problem = self.problem
        if problem.form is Form.SUM:
            return problem.question.replace("?", "□") if problem.has_blank else problem.question
        return "" if self.sketches else "\N{EM SPACE}".join(problem.terms)


class DeckForm(forms.Form):
    skill = forms.ChoiceField(label=_("Skill"), choices=skill_choices)
    step = forms.TypedChoiceField(
        label=_("Step"), choices=STEP_NAMES, coerce=int, initial=DEFAULT_STEP
    )


class _GroupForm(forms.Form):
    skill = forms.ChoiceField(choices=skill_choices)
    student = IdMultipleChoiceField(Student.objects.none())


@require_safe
@teacher_required
def deck(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class, form = own_class(request, pk), DeckForm(request.GET)
    if not form.is_valid():
        raise Http404
    practice = Practice(**form.cleaned_data)
    context = {
        "school_class": school_class,
        "language": school_class.language,
        "title": SKILLS[practice.skill].name,
        "sheets": _sheets(hand_of(practice, 2 * _A_SHEET, Random(0))),
    }
    return render(request, "paper/cards.html", context)


@require_safe
@teacher_required
def flash_cards(request: TeacherRequest, pk: int) -> HttpResponse:
    student = child_in_care(request, pk)
    context = {
        "school_class": student.school_class,
        "student": student,
        "language": student.site_language,
        "sheets": _sheets(_own_problems(portrait_of(student))),
    }
    return render(request, "paper/cards.html", context)


@require_safe
@teacher_required
def small_group(request: TeacherRequest, pk: int) -> HttpResponse:
    """Five minutes on one skill, resting only on facts that all of these children know."""
    school_class, form = own_class(request, pk), _GroupForm(request.GET)
    form.fields["student"].queryset = school_class.students.select_related("user")  # type: ignore[attr-defined]
    if not form.is_valid():
        empty = {"school_class": school_class}
        return render(request, "paper/small_group.html", empty, status=HTTPStatus.BAD_REQUEST)
    skill, rng = form.cleaned_data["skill"], Random(0)
    group = portraits_of(list(form.cleaned_data["student"]))
    masteries = [child.record.skills[skill] for child in group]

    def knows(fact: Fact) -> bool:
        return all(child.record.knows(fact) for child in group)

    model = like_the_last_miss(group[0].record, skill, rng)
    lesson = plan_lesson(Subject(skill), [model], knows, rng)
    missed = (fact for child in group for fact in child.weak_facts if str(fact) in FACTS_OF[skill])
    problems = [fact_problem(fact) for fact in dict.fromkeys(missed)]
    problems += hand_of(Practice(skill, model.step), 2 * _A_SHEET, rng)
    context = {
        "school_class": school_class,
        "language": school_class.language,
        "title": SKILLS[skill].name,
        "group": list(zip(group, masteries, strict=True)),
        "slip": next(filter(None, map(wrong_rule, masteries)), ""),
        "workings": [
            (Printed(problem), Working.through(problem, knows))
            for problem in (lesson.watch, *lesson.together)
        ],
        "alone": [Printed(problem) for problem in dict.fromkeys([lesson.alone, model, *problems])][
            :4
        ],
        "sheets": _sheets(problems)[:1],
    }
    return render(request, "paper/small_group.html", context)


def _own_problems(portrait: Portrait) -> list[Problem]:
    """Their facts, unless they have none to mend and are working on something else."""
    rng, skills = Random(0), portrait.working_on
    others = [skill for skill in skills[:1] if not skill.facts]
    facts = portrait.weak_facts if others else portrait.facts_to_learn(_A_SHEET)
    problems = [fact_problem(fact) for fact in facts]
    for skill in skills[:1]:
        step = portrait.record.skills[skill.key].step
        problems += hand_of(Practice(skill.key, step), _A_SHEET, rng)
    return list(dict.fromkeys(problems))[:_A_SHEET]


def _sheets(problems: Sequence[Problem]) -> list[list[Printed]]:
    cards = [Printed(problem) for problem in dict.fromkeys(problems)]
    return [cards[first : first + _A_SHEET] for first in range(0, len(cards), _A_SHEET)]
