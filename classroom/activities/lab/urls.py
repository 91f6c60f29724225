from django.urls import path

from .views import children, teacher

app_name = "lab"
urlpatterns = [
    path("lab/", children.home, name="home"),
    path("lab/play/", children.play, name="play"),
    path("lab/predict/", children.predict, name="predict"),
    path("lab/start/", children.start, name="start"),
    path("lab/totals/", children.totals, name="totals"),
    path("lab/totals.csv", children.download, name="download"),
    path("lab/cards/", children.cards, name="cards"),
    path("lab/strategies/", children.strategies, name="strategies"),
    path("lab/strategies/mine/", children.rank, name="rank"),
    path("lab/strategies/run/", children.run, name="run"),
    path("teach/classes/<id:pk>/lab/", teacher.teach, name="teach"),
    path("teach/classes/<id:pk>/lab/projector/", teacher.projector, name="projector"),
    path("teach/classes/<id:pk>/lab/reveal/", teacher.reveal, name="reveal"),
    path("teach/classes/<id:pk>/lab/show/", teacher.show, name="show"),
    path("teach/classes/<id:pk>/lab/run/", teacher.run, name="class-run"),
    path("teach/classes/<id:pk>/lab/close/", teacher.close, name="close"),
    path("teach/classes/<id:pk>/lab/clear/", teacher.clear, name="clear"),
    path("teach/classes/<id:pk>/lab/totals.csv", teacher.download, name="class-download"),
]
