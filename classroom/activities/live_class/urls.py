from django.urls import path

from .views import board, lobby, projector, seating, substitutes

app_name = "live_class"
urlpatterns = [
    path("lobby/<id:pk>/", lobby.show, name="lobby"),
    path("lobby/<id:pk>/join/", lobby.join, name="join"),
    path("lobby/<id:pk>/join/<id:table_id>/", lobby.join, name="join-table"),
    path("teach/assignments/<id:pk>/seating/", seating.seat_everyone, name="seating"),
    path("teach/classes/<id:pk>/live/", board.show, name="board"),
    path("teach/classes/<id:pk>/live/projector/", projector.show, name="projector"),
    path("teach/classes/<id:pk>/live/pause/", board.set_paused, {"paused": True}, name="pause"),
    path("teach/classes/<id:pk>/live/resume/", board.set_paused, {"paused": False}, name="resume"),
    path("teach/classes/<id:pk>/live/sign-out/", board.sign_everyone_out, name="sign-out"),
    path("teach/tables/<id:pk>/start/", board.start_table, name="start-table"),
    path("teach/tables/<id:pk>/end/", board.end_table, name="end-table"),
    path("teach/tables/<id:pk>/hand-over/<id:number>/", board.hand_over, name="hand-over"),
    path("teach/classes/<id:pk>/substitutes/", substitutes.list_links, name="substitutes"),
    path("substitute/<token>/", substitutes.enter, name="substitute"),
]
