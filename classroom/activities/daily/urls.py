from django.urls import path

from . import views
from .steering import views as steering

app_name = "daily"
urlpatterns = [
    path("practice/", views.today, name="today"),
    path("practice/go/", views.go, name="go"),
    path("practice/questions/<int:pk>/", views.question, name="question"),
    path("teach/classes/<int:pk>/practice/plan/", views.plan, name="plan"),
    path("teach/classes/<int:pk>/practice/change/", steering.steer, name="steer"),
    path("teach/classes/<int:pk>/practice/focus/", steering.focus, name="focus"),
]
