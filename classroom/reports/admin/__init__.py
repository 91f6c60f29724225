"""Django's admin, where teachers look up scores and the administrator manages teachers."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, reverse
from django.utils.translation import gettext_lazy as _

from classroom.people.models import Teacher
from classroom.people.views.sign_in import sign_out

from ..models import AssignmentScores, DailyPractice, GameScore
from .assignments import AssignmentScoresAdmin
from .game_scores import GameScoreAdmin
from .practice import DailyPracticeAdmin
from .teachers import TeacherAdmin


class CardinalAdminSite(admin.AdminSite):
    """Open to every teacher, through the site's own sign-in and its throttle."""

    index_title = _("Admin")
    empty_value_display = ""

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # `view_on_site` redirects for any model's rows, and so tells whether they exist.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        wanted = request.GET.get("next", reverse("admin:index"))
        return redirect(reverse("people:sign-in", query={"next": wanted}))

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return sign_out(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("people:change-password")

    password_change_done = password_change

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")


site = CardinalAdminSite()
site.register(GameScore, GameScoreAdmin)
site.register(AssignmentScores, AssignmentScoresAdmin)
site.register(DailyPractice, DailyPracticeAdmin)
site.register(Teacher, TeacherAdmin)
