from django.urls import path

from .views import coach, replay, seats, table

app_name = "tables"
urlpatterns = [
    path("how-to-play/<slug:game>/", coach.how_to_play, name="help"),
    path("tables/<int:pk>/", table.show, name="table"),
    path("tables/<int:pk>/move/", table.move, name="move"),
    path("tables/<int:pk>/odds/", coach.odds, name="odds"),
    path("tables/<int:pk>/replay/", replay.step_through, name="replay"),
    path("tables/<int:pk>/start/", seats.start_now, name="start"),
    path("tables/<int:pk>/leave/", seats.stand_up, name="leave"),
    path("tables/<int:pk>/working/", seats.still_working, name="working"),
    path("tables/<int:pk>/away/", seats.gone_away, name="away"),
    path("tables/<int:pk>/seats/<int:number>/hand-over/", seats.hand_over, name="hand-over"),
    path("tables/<int:pk>/take-back/", seats.take_back, name="take-back"),
    path("tables/<int:pk>/end/", seats.end, name="end"),
    path("tables/<int:pk>/again/", seats.play_again, name="again"),
]
