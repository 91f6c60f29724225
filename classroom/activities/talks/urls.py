from django.urls import path

from . import views

app_name = "talks"
urlpatterns = [
    path("teach/classes/<int:pk>/talk/", views.lead, name="lead"),
    path("teach/classes/<int:pk>/talk/new/", views.start, name="start"),
    path("teach/classes/<int:pk>/talk/projector/", views.projector, name="projector"),
    path("teach/talks/<int:pk>/stage/<int:stage>/", views.advance, name="advance"),
    path("teach/talks/<int:pk>/end/", views.end, name="end"),
]
