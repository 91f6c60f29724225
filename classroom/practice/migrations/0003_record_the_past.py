"""Writes down the periods in each class and the weekly goals, which used to be worked out.

A former class was known without its dates, so those come from the child's games and practice there.
"""

from calendar import FRIDAY, MONDAY, SUNDAY
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, Max, Min, OuterRef
from django.utils import timezone

DAY = timedelta(days=1)


def local_date(moment: datetime, school_class: Any) -> date:
    return moment.astimezone(ZoneInfo(school_class.time_zone)).date()


def week_start(day: date, school_days: list[int]) -> date:
    return day - (day.weekday() - school_days[0]) % 7 * DAY


def school_days_of(plan: Any) -> list[int]:
    """From Sunday, if the class practices then as on a school day, and not on Fridays."""
    dates = plan.school_class.practice_days.values_list("date", flat=True)
    count = Counter(day.weekday() for day in dates)
    from_sunday = count[SUNDAY] > max(count[MONDAY] / 2, 4 * count[FRIDAY]) and plan.days_a_week < 7
    first = SUNDAY if from_sunday else MONDAY
    return [(first + offset) % 7 for offset in range(max(5, plan.days_a_week))]


def record_stays(apps: Apps, _schema_editor: object) -> None:
    for student in apps.get_model("people", "Student").objects.select_related("school_class"):
        days = student.practice_days.all()
        if student.joined_at:
            days = days.filter(date__gte=local_date(student.joined_at, student.school_class))
        days.update(school_class=student.school_class)
        if student.former_classes.exists():
            record_stays_of(apps, student)


def record_stays_of(apps: Apps, student: Any) -> None:
    joined_at = student.joined_at or timezone.now()
    classes = student.former_classes.in_bulk() | {student.school_class_id: student.school_class}
    games = apps.get_model("assignments", "ClassGame").objects.filter(
        table__seats__player=student.pk, table__created_at__lt=joined_at, school_class__in=classes
    )
    played = games.values_list("school_class").annotate(
        Min("table__created_at"), Max("table__created_at")
    )
    seen = defaultdict(list, {pk: [first, last] for pk, first, last in played})
    plans = apps.get_model("practice", "PracticePlan").objects.filter(pk__in=classes)
    for day in student.practice_days.filter(school_class=None):
        # The class of that day's first game, or else the one class that can have had the day.
        since = games.filter(table__created_at__range=(day.began_at, day.began_at + DAY))
        running = plans.filter(started_on__lte=day.date).values_list("pk", flat=True)
        nearest = sorted(
            running,
            key=lambda pk: min((abs(at - day.began_at) for at in seen[pk]), default=timedelta.max),
        )
        day.school_class_id = since.order_by("pk").values_list("school_class", flat=True).first()
        day.school_class_id = day.school_class_id or next(iter(nearest), None)
        day.save()
        seen[day.school_class_id].append(day.began_at)
    if not student.joined_at:
        seen[student.school_class_id] = []

    been_in = [pk for pk in classes if seen[pk] or pk != student.school_class_id]
    been_in.sort(key=lambda pk: (bool(seen[pk]), max(seen[pk], default=joined_at)))
    moved_up_at = student.moved_up_at
    for pk in been_in:
        last_seen = max(seen[pk], default=joined_at)
        came = min(seen[pk], default=joined_at)
        this_year = moved_up_at is None or last_seen > moved_up_at
        ended_year = not this_year and classes[pk].archived_at is not None
        left = joined_at if pk == been_in[-1] else last_seen
        apps.get_model("people", "Stay").objects.create(
            student=student,
            school_class_id=pk,
            joined_at=came,
            left_at=min(left, moved_up_at) if ended_year else left,
            moved_up_at=moved_up_at if this_year else came,
            ended_year=ended_year,
        )


def record_weeks(apps: Apps, _schema_editor: object) -> None:
    for plan in apps.get_model("practice", "PracticePlan").objects.select_related("school_class"):
        plan.school_days = school_days_of(plan)
        plan.focus_week = plan.focus_week and week_start(plan.focus_week, plan.school_days)
        plan.save()
        record_weeks_of(apps, plan)

    # A child's latest day may have answers that have yet to be counted.
    days = apps.get_model("practice", "Day").objects
    later = days.filter(student=OuterRef("student"), date__gt=OuterRef("date"))
    days.filter(Exists(later)).update(is_final=True)


def record_weeks_of(apps: Apps, plan: Any) -> None:
    school_class = plan.school_class
    periods = [(child.pk, child.joined_at, None) for child in school_class.students.all()]
    periods += school_class.stays.values_list("student", "joined_at", "left_at")
    days_worked = school_class.practice_days.filter(seconds_worked__gt=0)
    worked = Counter(days_worked.values_list("date", flat=True))
    is_open = plan.is_on and not school_class.archived_at
    # When practice was turned off is not known, only when the class last did it.
    open_until = date.max if is_open else max(worked, default=date.min)
    this_week = week_start(local_date(timezone.now(), school_class), plan.school_days)
    first_day = plan.started_on
    while first_day < this_week:
        last_day = week_start(first_day, plan.school_days) + 6 * DAY
        dates = [first_day + offset * DAY for offset in range((last_day - first_day).days + 1)]
        size = days_worked.filter(date__lte=last_day).values("student").distinct().count()
        is_holiday = (
            sum(worked[day] for day in dates) <= min(plan.days_a_week, len(dates)) * size / 4
        )
        dates = [day for day in dates if day.weekday() in plan.school_days and day <= open_until]
        dates = [] if is_holiday else dates
        week = school_class.practice_weeks.create(
            first_day=first_day,
            last_day=last_day,
            days_a_week=plan.days_a_week,
            school_days=plan.school_days,
            open_days=[day.weekday() for day in dates],
            next_day=last_day + DAY,
            was_open=is_open,
        )
        chances: dict[int, set[date]] = defaultdict(set)
        for child, joined_at, left_at in periods:
            first = local_date(joined_at, school_class) if joined_at else date.min
            last = local_date(left_at, school_class) if left_at else date.max
            chances[child].update(day for day in dates if first <= day < last)
        Goal = apps.get_model("practice", "Goal")
        Goal.objects.bulk_create(
            Goal(week=week, student_id=child, days=min(len(days), plan.days_a_week))
            for child, days in chances.items()
            if days
        )
        first_day = last_day + DAY


class Migration(migrations.Migration):
    dependencies = [
        ("assignments", "0010_finished_children_and_copies"),
        ("practice", "0002_weeks_goals_and_breaks"),
    ]

    operations = [migrations.RunPython(record_stays), migrations.RunPython(record_weeks)]
