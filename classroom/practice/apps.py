from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "classroom.practice"

    def ready(self) -> None:
        from . import weeks  # noqa: F401 (it connects its receiver)
