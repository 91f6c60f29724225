import pytest
from django.urls import reverse

from classroom.integrations.lti.courier import Courier
from classroom.integrations.lti.models import Activity
from tests.cast import client_for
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


@pytest.fixture
def go(peer, course, assignment, student, classmate):
    """One round of the courier, for a class of two with one linked assignment."""
    course.add_column(Activity(assignment), peer.column_url(0))
    for subject, child in ("ada", student), ("ben", classmate):
        course.platform.learners.create(subject=subject, student=child)
    courier = Courier()
    courier.do_round()
    return courier.do_round


@pytest.fixture
def adjust(teacher, assignment):
    def adjust(child, **terms):
        url = reverse("assignments:adjust", args=[assignment.pk, child.pk])
        assert client_for(teacher).post(url, terms | {"comment": "Private"}).status_code == 302

    return adjust


@pytest.fixture
def page(teacher, school_class):
    def page(name, method="get"):
        return getattr(client_for(teacher), method)(reverse(name, args=[school_class.pk])).text

    return page
