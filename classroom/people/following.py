"""How a child's page keeps up with the class: a pause, a call to a table, being signed out.

`base.html` does it for every page. One with a live region of its own gets its `feed` from
`follow_class`, and shows the pause itself.
"""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import live

from .access import StudentRequest, student_required
from .models import Student


def follow_class(student: Student, *topics: str) -> live.Feed:
    """The feed of a child's page, which follows the class and these further topics."""
    return live.follow(topics, known=class_as_read(student))


def class_as_read(student: Student) -> dict[str, int]:
    """The class's topic, at the revision that was read together with the signed-in child.

    The page shows the class as it was then. If it claimed a later revision, it would never fetch
    a pause that came in between.
    """
    revision = student.user.class_revision or 0
    # With a call pending, claim one revision less, so that the page refreshes and follows it.
    unanswered = student.called_to_id is not None
    return {student.school_class.topic: max(revision - unanswered, 0)}


@require_safe
@student_required
def class_news(request: StudentRequest) -> HttpResponse:
    """The refresh of every child's page that has no live region of its own."""
    feed = follow_class(request.student)
    if live.unchanged(request, feed):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "people/_class_news.html", {"feed": feed})
