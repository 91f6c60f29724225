from django.apps import AppConfig

from classroom.common import lookups  # noqa: F401 (they register themselves)


class PeopleConfig(AppConfig):
    name = "classroom.people"

    def ready(self) -> None:
        from . import links, sign_ins  # noqa: F401 (they connect receivers)
