import pytest

from tests.classroom.assignments.making import make_assignment


@pytest.fixture
def assignment(school_class):
    return make_assignment(school_class)
