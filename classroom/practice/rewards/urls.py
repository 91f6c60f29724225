from django.urls import path

from . import views

app_name = "rewards"
urlpatterns = [
    path("me/map/", views.show_map, name="map"),
    path("me/things/", views.show_things, name="things"),
    path("me/things/<slug:kind>/", views.choose, name="choose"),
]
