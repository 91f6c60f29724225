from django.urls import path

from .views import child, teacher

app_name = "rally"
urlpatterns = [
    path("rally/", child.play, name="play"),
    path("rally/vote/<id:number>/", child.vote, name="vote"),
    path("teach/classes/<id:pk>/rally/", teacher.projector, name="projector"),
    path("teach/classes/<id:pk>/rally/start/", teacher.start, name="start"),
    path("teach/classes/<id:pk>/rally/end/", teacher.end, name="end"),
    path("teach/classes/<id:pk>/rally/missed/", teacher.missed, name="missed"),
]
