import pytest

from classroom.learning.models import Change
from classroom.learning.storing import change
from classroom.people import enrollment
from tests.cast import make_class
from tests.classroom.practice.making import turn_on
from tests.classroom.practice.practicing import Practicer, clock_at


@pytest.mark.parametrize("shared", [False, True])
def test_a_child_who_moves_in_mid_game_goes_on_in_the_new_class(
    student, classmate, other_teacher, shared
):
    new_class = make_class(other_teacher, time_zone="America/Chicago")
    with clock_at("2026-03-02T15:00Z") as clock:
        for each in (student.school_class, new_class):
            turn_on(each, minutes=4)
        change([student, classmate], Change.Kind.MOVE, "times-3-4")
        child, other = Practicer(student, clock), Practicer(classmate, clock)
        for each in (child, other):
            each.press("?together=1" if shared else "")
        old = child.table

        enrollment.move(student, new_class)
        student.refresh_from_db()
        child.sign_in()

        assert child.press().table.class_game.school_class == new_class
    old.reload()
    assert old.is_over != shared
