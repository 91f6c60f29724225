from django.urls import path

from . import views
from .steering import views as steering

app_name = "practice"
urlpatterns = [
    path("practice/", views.today, name="today"),
    path("practice/go/", views.go, name="go"),
    path("teach/classes/<id:pk>/practice/plan/", steering.change_plan, name="plan"),
    path("teach/classes/<id:pk>/practice/breaks/", steering.list_breaks, name="breaks"),
    path(
        "teach/classes/<id:pk>/practice/breaks/<id:break_pk>/remove/",
        steering.remove_break,
        name="remove-break",
    ),
    path("teach/classes/<id:pk>/practice/change/", steering.steer, name="steer"),
    path("teach/students/<id:pk>/change/", steering.steer_one, name="steer-one"),
    path("teach/students/<id:pk>/supports/", steering.supports, name="supports"),
    path("teach/students/<id:pk>/set-day-aside/", steering.set_day_aside, name="set-day-aside"),
    path("teach/classes/<id:pk>/practice/focus/", steering.focus, name="focus"),
]
