from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class HostingConfig(AppConfig):
    name = "classroom.hosting"

    def ready(self) -> None:
        connection_created.connect(_turn_off_jit)


def _turn_off_jit(connection: BaseDatabaseWrapper, **kwargs: object) -> None:
    """PostgreSQL would spend longer compiling a report's query than running it.

    It is not among the connection's options, which a pooler may refuse.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET jit = off")
