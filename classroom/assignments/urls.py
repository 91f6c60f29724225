from django.urls import path

from .views import adjust, assign, home, link, manage

app_name = "assignments"
urlpatterns = [
    path("home/", home.home, name="home"),
    path("home/start/<int:pk>/", home.start, name="start"),
    path("play/<int:pk>/", link.follow, name="link"),
    path("home/play/<slug:game>/", home.free_play, name="free-play"),
    path("teach/classes/<int:pk>/assignments/", manage.list_assignments, name="list"),
    path("teach/classes/<int:pk>/assignments/new/", assign.create, name="create"),
    path("teach/samples/<slug:key>/", assign.samples, name="samples"),
    path("teach/assignments/<int:pk>/", manage.detail, name="detail"),
    path("teach/assignments/<int:pk>/edit/", assign.edit, name="edit"),
    path("teach/assignments/<int:pk>/copy/", assign.copy, name="copy"),
    path("teach/assignments/<int:pk>/try/", manage.try_out, name="try"),
    path("teach/assignments/<int:pk>/close/", manage.close, name="close"),
    path("teach/assignments/<int:pk>/reopen/", manage.reopen, name="reopen"),
    path("teach/assignments/<int:pk>/delete/", manage.delete, name="delete"),
    path("teach/assignments/<int:pk>/adjust/<int:student_pk>/", adjust.adjust, name="adjust"),
    path("teach/seats/<int:pk>/set-aside/", adjust.set_aside, name="set-aside"),
]
