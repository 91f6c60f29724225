"""Filters whose choices, like their results, come only from the teacher's own classes."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.common.figures import short_day
from games.tables.models.session import game_choices

from .scoped import assignments_in, listed_classes, own_classes

Choices = list[tuple[Any, str]]

_MONTHS_OFFERED = 12


class _Filter(admin.SimpleListFilter):
    """The model admin's `filter_lookups` says where each filter's value is to be found."""

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        self.class_lookup = model_admin.filter_lookups["class"]
        self.lookup = model_admin.filter_lookups[self.parameter_name]

    def has_output(self) -> bool:
        # Django does not apply a filter that has no choices, and would list everything.
        return True

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        value = self.value()
        if value is None:
            return queryset
        if value not in (str(key) for key, _label in self.lookup_choices):
            return queryset.none()
        return queryset.filter(**{self.lookup: value})


class YearsFilter(_Filter):
    """`listed_classes` applies it."""

    title = _("year")
    parameter_name = "years"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return [("all", gettext("All years"))]

    def choices(self, changelist: Any) -> Iterator[Any]:
        unasked, every = super().choices(changelist)
        yield {**unasked, "display": gettext("This year")}
        yield every

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset


class ClassFilter(_Filter):
    title = _("class")
    parameter_name = "class"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return list(own_classes(request).values_list("pk", "name"))


class AssignmentFilter(_Filter):
    title = _("assignment")
    parameter_name = "assignment"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        classes = listed_classes(request)
        if (chosen := request.GET.get(ClassFilter.parameter_name)) is not None:
            classes = classes.filter(pk__in=[room.pk for room in classes if str(room.pk) == chosen])
        assignments = assignments_in(classes).select_related("school_class").defer("options")
        is_one_class = len({assignment.school_class_id for assignment in assignments}) == 1
        choices = []
        for assignment in reversed(assignments):
            school_class = assignment.school_class
            day = short_day(assignment.opens_at.astimezone(school_class.zone).date())
            where = day if is_one_class else f"{school_class}, {day}"
            choices.append((assignment.pk, f"{assignment.title} ({where})"))
        return choices


class GameFilter(_Filter):
    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return game_choices()


class DateFilter(_Filter):
    """Days begin and end in each class's own zone. Beside its choices it takes any 2027-03-17."""

    title = _("date")
    parameter_name = "date"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return [
            ("today", gettext("Today")),
            ("yesterday", gettext("Yesterday")),
            ("week", gettext("Past 7 days")),
            *((f"{month:%Y-%m}", date_format(month, "YEAR_MONTH_FORMAT")) for month in _months()),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        value = self.value()
        if not value:
            return queryset
        within, classes = Q(pk__in=[]), own_classes(request)
        for zone in {school_class.zone for school_class in classes}:
            try:
                days = _days(value, timezone.localdate(timezone=zone))
            except ValueError as error:
                raise IncorrectLookupParameters from error
            start, end = (datetime.combine(day, time(), zone) for day in days)
            during = {f"{self.lookup}__gte": start, f"{self.lookup}__lt": end}
            in_zone = [school_class.pk for school_class in classes if school_class.zone == zone]
            within |= Q(**during, **{f"{self.class_lookup}__in": in_zone})
        return queryset.filter(within)


def _months() -> Iterator[date]:
    month = timezone.localdate().replace(day=1)
    for _month in range(_MONTHS_OFFERED):
        yield month
        month = (month - timedelta(days=1)).replace(day=1)


def _days(value: str, today: date) -> tuple[date, date]:
    """The first day that the value names, and the day after its last."""
    day = timedelta(days=1)
    named = {
        "today": (today, today + day),
        "yesterday": (today - day, today),
        "week": (today - 6 * day, today + day),
    }
    if value in named:
        return named[value]
    whole_month = len(value) == len("2027-03")
    first = date.fromisoformat(f"{value}-01" if whole_month else value)
    if not 2000 <= first.year < 3000:
        raise ValueError(value)
    return first, (first + 31 * day).replace(day=1) if whole_month else first + day
