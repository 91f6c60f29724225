from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class AssignmentsConfig(AppConfig):
    name = "classroom.assignments"

    def ready(self) -> None:
        from . import departures  # noqa: F401 (it registers itself)

        autodiscover_modules("purposes")
