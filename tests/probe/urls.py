import os

from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from games.tables import live
from tests.probe import TOPIC


def page(request):
    context = {"feed": live.follow([TOPIC]), "every": request.GET.get("every")}
    return render(request, "probe/page.html", context)


def partial(request):
    feed = live.follow([TOPIC])
    if live.unchanged(request, feed):
        return HttpResponse(status=204)
    return render(request, "probe/_partial.html", {"feed": feed})


@csrf_exempt
def move(request):
    with transaction.atomic():
        live.touch(TOPIC)
    return partial(request)


@csrf_exempt
def echo(request):
    return JsonResponse(
        {
            "address": request.META["REMOTE_ADDR"],
            "secure": request.is_secure(),
            "length": len(request.body),
            "process": os.getpid(),
        }
    )


@live.slow
@csrf_exempt
def slow_echo(request):
    return echo(request)


def crash(request, secret):
    try:
        int(request.GET["name"])
    except ValueError as error:
        raise LookupError(secret) from error


urlpatterns = [
    path("probe/page", page),
    path("probe/partial", partial),
    path("probe/move", move),
    path("probe/echo", echo),
    path("probe/slow", slow_echo),
    path("probe/crash/<secret>", crash),
    path("", include("classroom.urls")),
]
