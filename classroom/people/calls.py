"""A teacher's call of a child to a table. Nothing else writes `Student.called_to`."""

from collections.abc import Collection
from urllib.parse import urlsplit

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from games.tables import presence
from games.tables.http import is_on_site
from games.tables.models import Seat

from .models import Student

_ORIGIN = "called_from_path"


def call(student_ids: Collection[int], table_id: int) -> None:
    """Follow it with `Class.touch`, which makes the children's pages refresh and go there."""
    Student.objects.filter(pk__in=student_ids).update(called_to=table_id)
    presence.arrive(student_ids, table_id)


def cancel(students: QuerySet[Student]) -> None:
    students.update(called_to=None)


def follow_call(student: Student, *, at_table_id: int | None = None) -> str:
    """The called table's address, or "". The call ends once the child is there or it is over."""
    table_id = student.called_to_id
    if table_id is None:
        return ""
    seat = Seat.objects.unfinished().filter(table=table_id, player=student.pk)
    if table_id != at_table_id and seat.exists():
        return reverse("tables:table", args=[table_id])
    cancel(Student.objects.filter(pk=student.pk, called_to=table_id))
    student.called_to = None
    return ""


def note_origin(request: HttpRequest, path: str = "") -> None:
    """Remember where a call takes the child from: this path, or else the page that they are on."""
    page = urlsplit(request.headers.get("HX-Current-URL", "")).path
    path = path or (page if is_on_site(page) else request.path)
    if origin(request) != path:
        request.session[_ORIGIN] = path


def origin(request: HttpRequest) -> str:
    return str(request.session.get(_ORIGIN, ""))
