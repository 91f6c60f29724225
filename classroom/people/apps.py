from django.apps import AppConfig

from classroom.common import lookups  # noqa: F401 (they register themselves)


class PeopleConfig(AppConfig):
    name = "classroom.people"

    def ready(self) -> None:
        from . import links, presence  # noqa: F401 (they connect receivers)
