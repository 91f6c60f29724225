from django.urls import path

from . import views

app_name = "school"
urlpatterns = [
    path("teach/school/", views.overview, name="overview"),
    path("teach/school/export/", views.export, name="export"),
]
