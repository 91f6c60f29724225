"""A child's checks over time, against their goal."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from statistics import linear_regression, multimode

from classroom.common.charts import LineChart, dated_chart
from classroom.common.figures import short_day
from classroom.people.models import Student

from .content import LENGTH
from .forms import usual_grade
from .models import Aim, Check

# A line through fewer checks, or a shorter time, mostly follows chance.
_FEWEST_FOR_A_TREND, _SHORTEST_FOR_A_TREND = 4, timedelta(weeks=3)
_SHOWN = timedelta(days=366)
_CLASS_CHECKS_APART = timedelta(weeks=14)

_Points = list[tuple[date, float]]


@dataclass(frozen=True)
class Growth:
    student: Student
    checks: list[Check]  # oldest first, with any that is unfinished
    aim: Aim | None

    @cached_property
    def taken(self) -> list[Check]:
        return [check for check in self.checks if check.right is not None]

    @property
    def waiting(self) -> Check | None:
        today = self.student.school_class.today
        return next((check for check in self.checks if check.is_open_on(today)), None)

    @property
    def grade(self) -> int | None:
        """Whose checks are graphed: the goal's, or else those taken most, or else the class's."""
        if self.aim:
            return self.aim.grade
        usual = usual_grade(self.student.school_class)
        commonest = multimode(check.grade for check in reversed(self.this_year))
        return commonest[0] if commonest and usual not in commonest else usual

    @property
    def this_year(self) -> list[Check]:
        since = self.student.school_class.today - _SHOWN
        return [check for check in self.taken if check.date > since]

    @cached_property
    def compared(self) -> list[Check]:
        """Scores on different grades' checks say nothing of each other."""
        return [check for check in self.this_year if check.grade == self.grade]

    @property
    def gain(self) -> int | None:
        scores = [score for _day, score in self._scores]
        return int(scores[-1] - scores[0]) if len(scores) > 1 else None

    @cached_property
    def trend(self) -> _Points:
        """The ends of the least-squares line, once there are checks enough for one."""
        days = [day for day, _score in self._scores]
        if len(days) < _FEWEST_FOR_A_TREND or days[-1] - days[0] < _SHORTEST_FOR_A_TREND:
            return []
        scores = [score for _day, score in self._scores]
        slope, start = linear_regression([(day - days[0]).days for day in days], scores)
        return [(days[0], start), (days[-1], start + slope * (days[-1] - days[0]).days)]

    @cached_property
    def aim_line(self) -> _Points:
        """From the last check before the goal was set, or else the first one after."""
        if not (self.aim and self.compared):
            return []
        before = [point for point in self._scores if point[0] <= self.aim.set_on]
        start = before[-1] if before else self._scores[0]
        return [start, (self.aim.by, self.aim.right)] if start[0] < self.aim.by else []

    @property
    def weekly_gain(self) -> float | None:
        return _per_week(self.trend)

    @property
    def weekly_gain_needed(self) -> float | None:
        return _per_week(self.aim_line)

    def chart(self, marks: dict[date, str]) -> LineChart:
        trend = [(day, min(max(score, 0), LENGTH)) for day, score in self.trend]
        series = {"Checks": self._scores, "Goal": self.aim_line, "Trend": trend}
        labels = {score: str(score) for score in range(0, LENGTH + 1, LENGTH // 4)}
        return dated_chart(series, labels, marks, short_day)

    @property
    def _scores(self) -> _Points:
        return [(check.date, check.right or 0) for check in self.compared]


def growth_of(students: Sequence[Student]) -> list[Growth]:
    checks, aims = defaultdict(list), Aim.objects.in_bulk([child.pk for child in students])
    for check in Check.objects.filter(student__in=students):
        checks[check.student_id].append(check)
    return [Growth(child, checks[child.pk], aims.get(child.pk)) for child in students]


def is_class_check_due(students: Sequence[Student], today: date) -> bool:
    """It is when most of them have had none this term, which comes to three in a school year."""
    recent = Check.objects.filter(student__in=students, date__gt=today - _CLASS_CHECKS_APART)
    return 2 * recent.values("student").distinct().order_by().count() < len(students)


def _per_week(line: _Points) -> float | None:
    if not line:
        return None
    (first_day, first), (last_day, last) = line
    return 7 * (last - first) / (last_day - first_day).days
