"""The base of every admin page that shows children's work."""

from datetime import datetime
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.utils.formats import date_format
from django.utils.translation import gettext

from classroom.assignments.models import Assignment
from classroom.common.ids import is_too_long
from classroom.people.models import Class, User
from classroom.people.models.classes import ClassQuerySet

from ..gradebook import brought_to
from .base import BaseAdmin


def own_classes(request: HttpRequest) -> ClassQuerySet:
    return cast(User, request.user).teacher.classes.all()


def row_asked_for(request: HttpRequest) -> str:
    """The id in the address of one row's page, as it was typed. Empty for a list."""
    return str(request.resolver_match.kwargs.get("object_id", "")) if request.resolver_match else ""


def is_this_year_only(request: HttpRequest) -> bool:
    """A list leaves earlier years out until it is asked for them."""
    return not (row_asked_for(request) or "years" in request.GET)


def listed_classes(request: HttpRequest) -> QuerySet[Class]:
    """As few of the teacher's classes as the list's filters leave, for its search to start from."""
    classes = own_classes(request)
    for name, lookup in (("class", "pk"), ("assignment", "assignments")):
        chosen = request.GET.get(name, "")
        if chosen.isdecimal() and not is_too_long(chosen):
            # An assignment that a child brought is in none of them.
            narrowed = classes.filter(**{lookup: chosen})
            return narrowed if narrowed.exists() else classes
    return classes.current() if is_this_year_only(request) else classes


def assignments_in(classes: QuerySet[Class]) -> QuerySet[Assignment]:
    """The classes' own, and those that their children worked on elsewhere in the same year."""
    with_movers = classes.filter(students__past_stays__ended_year=False).distinct()
    brought = [assignment.pk for own in with_movers for assignment in brought_to(own)]
    return Assignment.objects.filter(Q(school_class__in=classes) | Q(pk__in=brought))


def local_time(moment: datetime, school_class: Class) -> str:
    return date_format(moment.astimezone(school_class.zone), gettext("M j, Y, P"))


class ScopedAdmin(BaseAdmin):
    """Read-only, and only the rows of the teacher's own classes, even for the administrator.

    Lists, search, actions, history and autocomplete all start from `get_queryset`.
    """

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        """The model's rows that belong to the teacher's classes."""
        raise NotImplementedError

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Model:
        found: Model | None = super().get_object(request, object_id, from_field)
        if found is None:
            raise Http404
        return found

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> TemplateResponse:
        """A page to read in place of a form, so that no column shows unless `detail` gives it."""
        if request.method == "POST":
            raise PermissionDenied
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            **self.detail(request, self.get_object(request, object_id)),
        }
        return TemplateResponse(request, f"admin/reports/{self.opts.model_name}.html", context)

    def detail(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """The context of one row's page, with its `title`."""
        raise NotImplementedError

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False
