import pytest

from tests.cast import client_for
from tests.classroom.activities.live_class.classes import arrive


@pytest.fixture
def desk(teacher):
    """The teacher's browser."""
    return client_for(teacher)


@pytest.fixture
def children(school_class):
    """Three who are signed in."""
    return arrive(school_class, 3)
