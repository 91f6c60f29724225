from django.urls import path

from . import views

app_name = "talks"
urlpatterns = [
    path("teach/classes/<id:pk>/talk/", views.lead, name="lead"),
    path("teach/classes/<id:pk>/talk/new/", views.start, name="start"),
    path("teach/classes/<id:pk>/talk/projector/", views.projector, name="projector"),
    path("teach/talks/<id:pk>/stage/<id:stage>/", views.advance, name="advance"),
    path("teach/talks/<id:pk>/end/", views.end, name="end"),
]
