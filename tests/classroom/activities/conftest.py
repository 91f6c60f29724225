from datetime import timedelta

import pytest
from django.utils import timezone

from tests.classroom.assignments.making import make_assignment


@pytest.fixture
def assignment(school_class):
    return make_assignment(school_class)


@pytest.fixture
def wait(monkeypatch):
    def wait(seconds):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(seconds=seconds))

    return wait
