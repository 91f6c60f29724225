from django.urls import path

from .views import board, lobby, projector, seating, substitutes

app_name = "live_class"
urlpatterns = [
    path("lobby/<int:pk>/", lobby.show, name="lobby"),
    path("lobby/<int:pk>/join/", lobby.join, name="join"),
    path("lobby/<int:pk>/join/<int:table_id>/", lobby.join, name="join-table"),
    path("teach/assignments/<int:pk>/seating/", seating.seat_everyone, name="seating"),
    path("teach/classes/<int:pk>/live/", board.show, name="board"),
    path("teach/classes/<int:pk>/live/projector/", projector.show, name="projector"),
    path("teach/classes/<int:pk>/live/pause/", board.set_paused, {"paused": True}, name="pause"),
    path("teach/classes/<int:pk>/live/resume/", board.set_paused, {"paused": False}, name="resume"),
    path("teach/classes/<int:pk>/live/sign-out/", board.sign_everyone_out, name="sign-out"),
    path("teach/tables/<int:pk>/start/", board.start_table, name="start-table"),
    path("teach/tables/<int:pk>/end/", board.end_table, name="end-table"),
    path("teach/tables/<int:pk>/hand-over/<int:number>/", board.hand_over, name="hand-over"),
    path("teach/classes/<int:pk>/substitutes/", substitutes.list_links, name="substitutes"),
    path("substitute/<token>/", substitutes.enter, name="substitute"),
]
