from django.urls import include, path

urlpatterns = [
    path("", include("classroom.people.urls")),
    path("", include("classroom.assignments.urls")),
    path("", include("classroom.assignments.live_class.urls")),
    path("", include("classroom.reports.urls")),
    path("", include("classroom.hosting.urls")),
    path("", include("games.tables.urls")),
]

handler500 = "classroom.hosting.views.server_error"
