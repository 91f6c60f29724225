from django.apps import AppConfig


class PeopleConfig(AppConfig):
    name = "classroom.people"

    def ready(self) -> None:
        from . import presence  # noqa: F401 (connects its signal receivers)
