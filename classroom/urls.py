from django.urls import include, path

from classroom.reports import admin

urlpatterns = [
    # First, because nearly every request is a move or a table's refresh.
    path("", include("games.tables.urls")),
    path("", include("classroom.people.urls")),
    path("", include("classroom.assignments.urls")),
    path("", include("classroom.assignments.live_class.urls")),
    path("", include("classroom.assignments.talks.urls")),
    path("", include("classroom.reports.urls")),
    path("", include("classroom.reports.lessons.urls")),
    path("", include("classroom.reports.lab.urls")),
    path("", include("classroom.hosting.urls")),
    path("admin/", admin.site.urls),
]

handler500 = "classroom.hosting.views.server_error"
