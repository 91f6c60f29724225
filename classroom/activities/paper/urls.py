from django.urls import path

from . import cards, views

app_name = "lessons"
urlpatterns = [
    path("teach/classes/<id:pk>/lessons/", views.index, name="index"),
    path("teach/classes/<id:pk>/lessons/guides/<slug:game>/", views.guide, name="guide"),
    path("teach/classes/<id:pk>/lessons/rules/<slug:game>/", views.rules, name="rules"),
    path("teach/classes/<id:pk>/lessons/score-sheet/", views.score_sheet, name="score-sheet"),
    path("teach/classes/<id:pk>/lessons/worksheet/", views.worksheet, name="worksheet"),
    path("teach/classes/<id:pk>/lessons/deck/", cards.deck, name="deck"),
    path("teach/classes/<id:pk>/lessons/small-group/", cards.small_group, name="small-group"),
    path("teach/students/<id:pk>/flash-cards/", cards.flash_cards, name="flash-cards"),
]
