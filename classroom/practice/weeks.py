"""Recording a class's weeks of practice, and the goal that each sets for each child.

Nothing runs at midnight. `catch_up` records the days that have gone by, and is called before
anything that it reads can change, so it finds the settings that those days had.
"""

from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver

from classroom.assignments.departures import remnant_made
from classroom.learning.models import Day
from classroom.people import signals
from classroom.people.models import Class, Student

from .models import Break, Goal, PracticePlan, Week

_DAY = timedelta(days=1)
# In a smaller class, a day on which nobody practiced may only be a day that they all skipped.
_ENOUGH_TO_TELL_A_DAY_OFF = 3  # children
# A day or a week is taken for a holiday if the class did less than this share of the goal.
_QUIET = 1 / 3


def catch_up(school_class: Class) -> Week | None:
    """Returns the week that is under way, unless the class has never had practice."""
    week = school_class.practice_weeks.last()
    if week and week.next_day >= school_class.today:
        return week
    with transaction.atomic():
        school_class.lock()
        plans = PracticePlan.objects.select_related("school_class")
        plan = plans.filter(pk=school_class.pk).first()
        return _record_days(plan) if plan else None


@receiver(signals.class_changing)
def _before_change(school_class: Class, **kwargs: object) -> None:
    catch_up(school_class)


@receiver(signals.class_made)
def _turn_practice_on(school_class: Class, **kwargs: object) -> None:
    PracticePlan.objects.create(school_class=school_class, started_on=school_class.today)
    catch_up(school_class)


@receiver(remnant_made)
def _keep_with(remnant: Class, school_class: Class, **kwargs: object) -> None:
    for model in (PracticePlan, Break, Week, Day):
        model.objects.filter(school_class=school_class).update(school_class=remnant)


def follow(plan: PracticePlan) -> None:
    """After a change of plan. A week that has begun to count is never made harder."""
    week = catch_up(plan.school_class)
    assert week
    if not week.open_days:
        week.days_a_week, week.school_days = plan.days_a_week, plan.school_days
    week.days_a_week = min(week.days_a_week, plan.days_a_week)
    week.save()


def ease_goals(days_off: Break) -> None:
    """A break may be entered late. The finished weeks that it falls in then ask for less."""
    finished = days_off.school_class.practice_weeks.filter(next_day__gt=F("last_day"))
    for week in finished.filter(first_day__lte=days_off.last_day, last_day__gte=days_off.first_day):
        for child, days in goals_so_far(week).items():
            week.goals.filter(student=child, days__gt=days).update(days=days)
        week.goals.filter(days=0).delete()


def _record_days(plan: PracticePlan) -> Week:
    school_class = plan.school_class
    is_open = plan.is_on and not school_class.paused and not school_class.archived_at
    week = school_class.practice_weeks.last() or _new_week(plan, plan.started_on, was_open=False)
    while week.is_over or week.next_day < school_class.today:
        if week.is_over:
            week = _new_week(plan, week.next_day, was_open=week.was_open)
            continue
        if week.was_open and is_open:
            week.open_days.append(week.next_day.weekday())
        week.next_day, week.was_open = week.next_day + _DAY, is_open
        if week.is_over:
            _finish(week)
    week.save()
    return week


def _new_week(plan: PracticePlan, first_day: date, *, was_open: bool) -> Week:
    return Week(
        school_class=plan.school_class,
        first_day=first_day,
        last_day=plan.week_start(first_day) + 6 * _DAY,
        days_a_week=plan.days_a_week,
        school_days=plan.school_days,
        next_day=first_day,
        was_open=was_open,
    )


def _finish(week: Week) -> None:
    week.save()
    goals = goals_so_far(week).items()
    Goal.objects.bulk_create(
        Goal(week=week, student_id=pk, days=days) for pk, days in goals if days
    )


def goals_so_far(week: Week) -> dict[int, int]:
    """Each school day that a child could not use, or that is not over, takes one off the goal.

    A school day that they did always counts, so the goal is never below what they have met of it.
    """
    school_class = week.school_class
    school_dates = {day for day in week.dates if day.weekday() in week.school_days}
    open_dates = {day for day in school_dates if day.weekday() in week.open_days}
    for first, last in school_class.breaks.values_list("first_day", "last_day"):
        open_dates = {day for day in open_dates if not first <= day <= last}

    days = school_class.practice_days.filter(date__range=(week.first_day, week.last_day))
    done, worked = defaultdict(set), []
    for child, day, is_done, seconds in days.values_list(
        "student", "date", "is_done", "seconds_worked"
    ):
        if is_done and day in school_dates:
            done[child].add(day)
        if (is_done or seconds) and day < week.next_day:
            worked.append(day)

    students = school_class.ever_students().prefetch_related("past_stays")
    enrolled = {student.pk: _days_enrolled(student, week) for student in students}
    most = _days_of_school(
        week, worked, [open_dates & dates for dates in enrolled.values() if dates]
    )
    spare = max(len(week.school_days) - week.days_a_week, 0)
    goals = {}
    for pk, dates in enrolled.items():
        chances = len(open_dates & dates | done[pk])
        goals[pk] = min(max(min(chances - spare, most), len(done[pk])), week.days_a_week)
    return goals


def _days_enrolled(student: Student, week: Week) -> set[date]:
    """Those that began and ended with the child in the class, so a slip mended that day is none."""
    stays = student.stays_in(week.school_class_id)

    def was_in_class(day: date) -> bool:
        midnight = datetime.combine(day, time(), week.school_class.zone)
        return any(stay.overlaps(midnight, midnight) for stay in stays)

    return {day for day in week.dates if was_in_class(day) and was_in_class(day + _DAY)}


def _days_of_school(week: Week, worked: list[date], chances: list[set[date]]) -> int:
    """A holiday that nobody entered as a break shows in how little the class practiced."""
    size = len(chances)
    if len(worked) < _QUIET * sum(min(len(dates), week.days_a_week) for dates in chances):
        return 0
    if size < _ENOUGH_TO_TELL_A_DAY_OFF:
        return len(week.school_days)
    usual = size * week.days_a_week / len(week.school_days)
    return sum(count > _QUIET * usual for count in Counter(worked).values())
