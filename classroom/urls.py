from django.urls import include, path, register_converter

from classroom.common.ids import IdConverter
from classroom.integrations import has_lti
from classroom.reports import admin

register_converter(IdConverter, "id")

urlpatterns = [
    # First, because nearly every request is a move or a table's refresh.
    path("", include("games.tables.urls")),
    path("", include("classroom.people.urls")),
    path("", include("classroom.years.urls")),
    path("", include("classroom.rosters.urls")),
    path("", include("classroom.practice.urls")),
    path("", include("classroom.practice.rewards.urls")),
    path("", include("classroom.assignments.urls")),
    path("", include("classroom.activities.urls")),
    path("", include("classroom.reports.urls")),
    path("", include("classroom.integrations.urls")),
    *([path("", include("classroom.integrations.lti.urls"))] if has_lti() else []),
    path("", include("classroom.integrations.oidc.urls")),
    path("", include("classroom.hosting.urls")),
    path("admin/", admin.site.urls),
]

handler500 = "classroom.hosting.views.server_error"
