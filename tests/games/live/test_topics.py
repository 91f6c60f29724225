import pytest
from django.db import transaction

from games import live

pytestmark = pytest.mark.django_db


def test_a_revision_is_the_sum_of_its_topics_touches():
    live.touch("a", "b", "a")
    live.touch("b", "it's 100% odd")
    assert live.revision(["a"]) == 1
    assert live.revision(["a", "b", "b", "it's 100% odd", "untouched"]) == 4


def test_touching_and_reading_are_one_query_each(django_assert_num_queries):
    with django_assert_num_queries(2):
        live.touch("a", "b", "c")
        live.revision(["a", "b", "c"])


def test_no_topics_is_no_query(django_assert_num_queries):
    with django_assert_num_queries(0):
        live.touch()
        assert live.revision([]) == 0


def test_a_touch_belongs_to_the_callers_transaction():
    with transaction.atomic():
        live.touch("a")
        transaction.set_rollback(True)
    assert live.revision(["a"]) == 0
