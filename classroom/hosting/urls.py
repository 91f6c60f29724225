from django.urls import path

from classroom.hosting import views

app_name = "hosting"
urlpatterns = [path("healthz", views.health, name="health")]
