from django.apps import AppConfig


class PeopleConfig(AppConfig):
    name = "classroom.people"

    def ready(self) -> None:
        from . import links, lookups, presence  # noqa: F401 (they register themselves)
