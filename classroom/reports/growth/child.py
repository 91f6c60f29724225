"""One child's skills and fluent facts over time, against a goal."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil, floor

from django.utils.translation import gettext as _

from classroom.common.charts import LineChart, dated_chart
from classroom.common.figures import short_day
from classroom.learning.course import FACTS, GRADES, ORDER, rank, skills_before
from classroom.learning.memory import FactState
from classroom.learning.models import Change, Day
from classroom.learning.progress import progress
from classroom.people.models import Student
from classroom.practice.goals import days_done
from classroom.practice.models import PracticePlan
from games.engine.skills import SKILLS

from ..gradebook import plan_of
from .week import missed_facts

_SCHOOL_YEAR = timedelta(weeks=36)
_LEAST_SHOWN = timedelta(weeks=4)
_DAYS_TO_FIND_FACTS = 5
_MOST_SKILL_LABELS = 9
# As many as leave the sheet on one page.
_MOST_MARKS = 6
_MOST_FACTS = 8

_Points = list[tuple[date, float]]


@dataclass(frozen=True)
class Goal:
    """To finish a grade's skills, and be fluent in their facts, in a school year."""

    start: Day
    grade: int
    # The first days only find the facts that the child came with, so their line starts later.
    facts_start: Day

    @classmethod
    def from_days(cls, days: list[Day], class_grade: int) -> "Goal":
        """The grade of the child's skill; or the next, if they are behind or mostly through it."""
        start = days[0]
        own = SKILLS[start.skill].grade
        is_mostly_done = 2 * start.position > skills_before(own) + skills_before(own + 1)
        grade = own + 1 if class_grade > own or is_mostly_done else own
        return cls(start, min(grade, GRADES[-1]), days[:_DAYS_TO_FIND_FACTS][-1])

    @property
    def by(self) -> date:
        return self.start.date + _SCHOOL_YEAR

    @property
    def position(self) -> int:
        return skills_before(self.grade + 1)

    @property
    def facts(self) -> int:
        return sum(rank(skill) < self.position for skill in FACTS.values())

    def skills_line(self, until: date) -> _Points:
        return self._line(self.start.date, self.start.position, self.position, until)

    def facts_line(self, until: date) -> _Points:
        return self._line(self.facts_start.date, self.facts_start.facts_fluent, self.facts, until)

    def _line(self, first: date, begins: float, ends: float, until: date) -> _Points:
        if first >= self.by:
            return []
        last = min(until, self.by)
        share = (last - first) / (self.by - first)
        return [(first, begins), (last, begins + share * max(ends - begins, 0))]


@dataclass(frozen=True)
class Mark:
    """A numbered marker on the charts, for what teachers changed on one day."""

    number: int
    date: date
    changes: list[Change]


class Growth:
    def __init__(self, student: Student) -> None:
        self.progress = progress(student)
        self.days = list(student.practice_days.exclude(skill=""))
        plan = plan_of(student.school_class)
        self.days_done = days_done(student.school_class, [student]).get(student.pk)
        self.earlier_classes = [
            (former, days)
            for former in student.former_classes.exclude(pk=student.school_class_id).distinct()
            if (days := days_done(former, [student]).get(student.pk)) and days.goal
        ]
        self.goal = self._goal(student, plan) if plan else None
        self.marks = _marks(student)
        self.facts_fluent = sum(fact is FactState.FLUENT for fact in self.progress.facts.values())
        self.to_practice = missed_facts(self.progress)[:_MOST_FACTS]
        self.answers = sum(day.answers for day in self.days)
        self.right = sum(day.right for day in self.days)

    @property
    def weeks(self) -> list[tuple[Day, str]]:
        """The last day of practice in each week, with the name of its skill."""
        last = {day.date.isocalendar()[:2]: day for day in self.days}
        return [(day, SKILLS[day.skill].name) for day in last.values()]

    @property
    def skills_chart(self) -> LineChart:
        own: _Points = [(day.date, day.position) for day in self.days]
        aim = self.goal.skills_line(self._until) if self.goal else []
        values = [value for _day, value in (*own, *aim)]
        low = min(floor(min(values)), len(ORDER) - 1)
        high = min(floor(max(values)) + 1, len(ORDER))
        names = [*(skill.name for skill in SKILLS.values()), _("All mastered")]
        apart = ceil((high - low + 1) / _MOST_SKILL_LABELS)
        labels = {at: "" if (at - low) % apart else names[at] for at in range(low, high + 1)}
        return self._chart({_("Skill"): own, _("Goal"): aim}, labels)

    @property
    def facts_chart(self) -> LineChart:
        own: _Points = [(day.date, day.facts_fluent) for day in self.days]
        aim = self.goal.facts_line(self._until) if self.goal else []
        apart = 5 * max(ceil(max(value for _day, value in (*own, *aim)) / 20), 1)
        labels = {value: str(value) for value in range(0, 4 * apart + 1, apart)}
        return self._chart({_("Fluent facts"): own, _("Goal"): aim}, labels)

    @property
    def _until(self) -> date:
        return max(self.days[-1].date, self.days[0].date + _LEAST_SHOWN)

    def _chart(self, series: dict[str, _Points], labels: dict[int, str]) -> LineChart:
        marks = {mark.date: str(mark.number) for mark in self.marks}
        return dated_chart(series, labels, marks, short_day)

    def _goal(self, student: Student, plan: PracticePlan) -> Goal | None:
        """Each year's class sets a new one, from where the child then is."""
        since = plan.started_on
        if student.moved_up_at:
            since = max(since, student.moved_up_at.astimezone(plan.school_class.zone).date())
        days = [day for day in self.days if day.date >= since]
        return Goal.from_days(days, plan.grade) if days else None


def _marks(student: Student) -> list[Mark]:
    by_date = defaultdict(list)
    for change in student.practice_changes.all():
        by_date[change.date].append(change)
    latest = sorted(by_date)[-_MOST_MARKS:]
    return [Mark(number, day, by_date[day]) for number, day in enumerate(latest, 1)]
