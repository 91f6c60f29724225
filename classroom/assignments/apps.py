from django.apps import AppConfig


class AssignmentsConfig(AppConfig):
    name = "classroom.assignments"

    def ready(self) -> None:
        from .talks import running  # noqa: F401 (it listens for children who sign in late)
