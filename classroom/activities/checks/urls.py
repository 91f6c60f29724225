from django.urls import include, path

from .views import child, teacher

app_name = "checks"

_of_a_class = [
    path("", teacher.list_checks, name="list"),
    path("paper/", teacher.print_for_class, name="paper"),
    path("scores/", teacher.enter_for_class, name="scores"),
]
_of_a_child = [
    path("give/", teacher.give_to_one, name="give-one"),
    path("paper/", teacher.print_for_one, name="paper-one"),
    path("scores/", teacher.enter_for_one, name="scores-one"),
    path("goal/", teacher.set_aim, name="aim"),
    path("note/", teacher.add_note, name="note"),
    path("<id:check_pk>/remove/", teacher.remove_check, name="remove"),
    path("note/<id:note_pk>/remove/", teacher.remove_note, name="remove-note"),
]

urlpatterns = [
    path("check/", child.take, name="take"),
    path("check/start/", child.start, name="start"),
    path("teach/classes/<id:pk>/checks/", include(_of_a_class)),
    path("teach/students/<id:pk>/checks/", include(_of_a_child)),
]
