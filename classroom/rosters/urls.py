from django.urls import path

from . import views

app_name = "rosters"
urlpatterns = [
    path("teach/classes/new/", views.new_class, name="new-class"),
    path("teach/classes/import/", views.import_classes, name="import-classes"),
    path("teach/classes/<id:pk>/students/add/", views.add_students, name="add-students"),
    path("teach/students/<id:pk>/merge/", views.merge, name="merge"),
]
