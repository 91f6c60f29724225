from django.urls import path

from . import views

app_name = "family"
urlpatterns = [
    path("family/<token>/", views.report, name="report"),
    path("teach/students/<id:pk>/family/link/", views.show_link, name="link"),
]
