from django.urls import path

from .views import coach, replay, seats, table

app_name = "tables"
urlpatterns = [
    path("how-to-play/<slug:game>/", coach.how_to_play, name="help"),
    path("tables/<id:pk>/", table.show, name="table"),
    path("tables/<id:pk>/move/", table.move, name="move"),
    path("tables/<id:pk>/how/", coach.show_me_how, name="how"),
    path("tables/<id:pk>/odds/", coach.odds, name="odds"),
    path("tables/<id:pk>/replay/", replay.step_through, name="replay"),
    path("tables/<id:pk>/start/", seats.start_now, name="start"),
    path("tables/<id:pk>/leave/", seats.stand_up, name="leave"),
    path("tables/<id:pk>/working/", seats.still_working, name="working"),
    path("tables/<id:pk>/away/", seats.gone_away, name="away"),
    path("tables/<id:pk>/seats/<id:number>/hand-over/", seats.hand_over, name="hand-over"),
    path("tables/<id:pk>/take-back/", seats.take_back, name="take-back"),
    path("tables/<id:pk>/end/", seats.end, name="end"),
    path("tables/<id:pk>/again/", seats.play_again, name="again"),
]
