from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from classroom.learning.storing import record_of
from classroom.people.access import StudentRequest, student_required

from . import trail
from .collection import THINGS, collection_of, use


@require_safe
@student_required
def show_map(request: StudentRequest) -> HttpResponse:
    record = record_of(request.student)
    context = {
        "has_begun": record.days > 0,
        "stops": trail.stops(record),
        "fact_tables": trail.fact_tables(record),
        "collection": collection_of(request.student),
    }
    return render(request, "rewards/map.html", context)


@require_safe
@student_required
def show_things(request: StudentRequest) -> HttpResponse:
    collection = collection_of(request.student)
    context = {
        "collection": collection,
        "shelves": {str(kind): collection.things(kind) for kind in THINGS},
    }
    return render(request, "rewards/things.html", context)


@require_POST
@student_required
def choose(request: StudentRequest, kind: str) -> HttpResponse:
    key = request.POST.get("key", "")
    if key not in THINGS.get(kind, ()):
        raise Http404
    # If a stale page offered a present that is gone, the fresh one says how to earn the next.
    shelf = f"#{kind}" if use(request.student, kind, key) else ""
    return redirect(reverse("rewards:things") + shelf)
