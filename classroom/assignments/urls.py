from django.urls import path

from .views import adjust, assign, home, link, manage

app_name = "assignments"
urlpatterns = [
    path("home/", home.home, name="home"),
    path("home/start/<id:pk>/", home.start, name="start"),
    path("play/<id:pk>/", link.follow, name="link"),
    path("home/play/<slug:game>/", home.free_play, name="free-play"),
    path("teach/classes/<id:pk>/assignments/", manage.list_assignments, name="list"),
    path("teach/classes/<id:pk>/assignments/new/", assign.create, name="create"),
    path("teach/classes/<id:pk>/assign-facts/", assign.own_facts, name="own-facts"),
    path("teach/samples/<slug:key>/", assign.samples, name="samples"),
    path("teach/assignments/<id:pk>/", manage.detail, name="detail"),
    path("teach/assignments/<id:pk>/edit/", assign.edit, name="edit"),
    path("teach/assignments/<id:pk>/copy/", assign.copy, name="copy"),
    path("teach/assignments/<id:pk>/try/", manage.try_out, name="try"),
    path("teach/assignments/<id:pk>/close/", manage.close, name="close"),
    path("teach/assignments/<id:pk>/reopen/", manage.reopen, name="reopen"),
    path("teach/assignments/<id:pk>/delete/", manage.delete, name="delete"),
    path("teach/assignments/<id:pk>/adjust/<id:student_pk>/", adjust.adjust, name="adjust"),
    path("teach/seats/<id:pk>/set-aside/", adjust.set_aside, name="set-aside"),
]
