import pytest

from tests.classroom.assignments.making import make_assignment
from tests.classroom.integrations.lti.making import make_course, make_platform, shared_peer


@pytest.fixture
def peer():
    peer = shared_peer()
    peer.add_learner("ada", "Ada")
    return peer


@pytest.fixture
def platform(db, peer):
    return make_platform(peer)


@pytest.fixture
def course(peer, platform, school_class):
    return make_course(peer, platform, school_class)


@pytest.fixture
def assignment(peer, school_class):
    """The platform's link number 0 leads to it."""
    assignment = make_assignment(school_class)
    peer.add_link(f"assignment-{assignment.pk}")
    return assignment
