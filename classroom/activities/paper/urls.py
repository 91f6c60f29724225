from django.urls import path

from . import views

app_name = "lessons"
urlpatterns = [
    path("teach/classes/<int:pk>/lessons/", views.index, name="index"),
    path("teach/classes/<int:pk>/lessons/guides/<slug:game>/", views.guide, name="guide"),
    path("teach/classes/<int:pk>/lessons/rules/<slug:game>/", views.rules, name="rules"),
    path("teach/classes/<int:pk>/lessons/score-sheet/", views.score_sheet, name="score-sheet"),
    path("teach/classes/<int:pk>/lessons/worksheet/", views.worksheet, name="worksheet"),
]
