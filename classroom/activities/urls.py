from django.apps import apps
from django.urls import include, path

urlpatterns = [
    path("", include(f"{app.name}.urls"))
    for app in apps.get_app_configs()
    if app.name.startswith(f"{__package__}.")
]
