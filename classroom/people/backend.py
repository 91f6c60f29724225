from threading import Lock
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet

from games.live.topics import revision_of
from games.tables.prepared import Lookup

from .models import Class, User

# Checking a password keeps a core busy. One at a time leaves the other cores to the tables.
_HASHING = Lock()


class Backend(ModelBackend):
    """Checks teachers' passwords as Django does. Children have none that could match."""

    def authenticate(self, *args: Any, **kwargs: Any) -> Any:
        with _HASHING:
            return super().authenticate(*args, **kwargs)

    def get_user(self, user_id: int) -> User | None:
        user = _user.first(user_id)
        if user is None or (user.is_student and user.student.school_class.archived_at):
            return None
        return user if user.is_active else None


@Lookup
def _user(pk: int) -> QuerySet[User]:
    """Every move reads its user, so one query brings all that a page asks of them."""
    users = User.objects.select_related("teacher", "student__school_class").filter(pk=pk)
    revision = revision_of(Class.TOPIC_PREFIX, "student__school_class")
    return users.annotate(class_revision=revision)  # type: ignore[no-redef]
