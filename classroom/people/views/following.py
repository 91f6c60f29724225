from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import live

from ..access import StudentRequest, student_required
from ..following import follow_class


@require_safe
@student_required
def class_news(request: StudentRequest) -> HttpResponse:
    """The refresh of every child's page that has no live region of its own."""
    feed = follow_class(request.student)
    if live.unchanged(request, feed):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "people/_class_news.html", {"feed": feed})
