"""Following a teacher's call to a table, which `Student.called_to` holds."""

from django.urls import reverse

from classroom.people.models import Student
from games.tables.models import Seat


def follow_call(student: Student, *, at_table_id: int | None = None) -> str:
    """The address where the child is wanted, if not here. A call that is met or stale ends."""
    table_id = student.called_to_id
    if table_id is None:
        return ""
    seat = Seat.objects.unfinished().filter(table=table_id, player=student.pk)
    if table_id != at_table_id and seat.exists():
        return reverse("tables:table", args=[table_id])
    Student.objects.filter(pk=student.pk, called_to=table_id).update(called_to=None)
    student.called_to = None
    return ""
