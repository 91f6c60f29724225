from classroom.practice.models import Change
from classroom.practice.progress import change, progress
from tests.classroom.assignments.making import make_assignment, seat_together
from tests.playing import play_out


def test_a_school_that_upgrades_starts_from_its_answers(school_class, student, classmate):
    play_out(seat_together(make_assignment(school_class), student, classmate))
    first = progress(student)
    assert first.skill is None
    change([student], Change.Kind.MOVE, "division", 2)
    assert "Put at Division facts (medium step) by a teacher" in progress(student).why
