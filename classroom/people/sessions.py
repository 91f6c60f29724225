"""Django's database sessions, read through a lookup because every move reads one."""

import json
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.tables.prepared import Lookup


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = _session.first(self.session_key or "")
        if stored and stored.expire_date > timezone.now():
            return json.loads(_decoded(stored.session_data))  # type: ignore[no-any-return]
        return super().load()


@Lookup
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@lru_cache(maxsize=4096)
def _decoded(session_data: str) -> str:
    """Spares each move checking a signature. As JSON, so that every request gets its own copy."""
    return json.dumps(SessionStore().decode(session_data))


def end_sessions(user_ids: Collection[int]) -> None:
    """Sign these users out of every browser, for good."""
    wanted = {str(pk) for pk in user_ids}
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    theirs = [s.pk for s in Session.objects.all() if s.get_decoded().get(SESSION_KEY) in wanted]
    Session.objects.filter(pk__in=theirs).delete()
