from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from .configuration import LOCK_SECONDS

_POSTGRESQL_SETTINGS = (
    # It would spend longer compiling a report's query than running it.
    "jit = off",
    f"lock_timeout = '{LOCK_SECONDS}s'",
    # These free the locks of a server that has lost power in half a minute, not two hours.
    "tcp_keepalives_idle = 10",
    "tcp_keepalives_interval = 2",
)


class HostingConfig(AppConfig):
    name = "classroom.hosting"

    def ready(self) -> None:
        connection_created.connect(_set_up_postgresql)


def _set_up_postgresql(connection: BaseDatabaseWrapper, **kwargs: object) -> None:
    """These are not among the connection's options, which a pooler may refuse."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("; ".join(f"SET {setting}" for setting in _POSTGRESQL_SETTINGS))
