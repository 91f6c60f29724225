import os

from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from classroom import urls as site
from games import live
from tests.probe import TOPIC


def page(request):
    feed = live.follow([TOPIC])
    if "no-stream" in request.GET:
        feed = {"revision": feed.revision, "stream_url": ""}
    return render(request, "probe/page.html", {"feed": feed, "every": request.GET.get("every")})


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
    path("", include(site)),
]
handler500 = site.handler500
