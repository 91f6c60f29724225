from django.urls import path

from . import views

app_name = "integrations"
urlpatterns = [path("teach/connections/", views.connections, name="connections")]
