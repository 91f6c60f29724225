"""Django's database sessions, read through a lookup because every move reads one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.tables.prepared import Lookup

_SESSIONS = Lookup(Session.objects.all(), "session_key")


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = _SESSIONS.first(self.session_key or "")
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        return super().load()
