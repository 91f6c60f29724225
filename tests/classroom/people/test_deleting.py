import pytest
from django.contrib.sessions.models import Session
from pytest_django.asserts import assertContains

from classroom.people import enrollment
from classroom.people.models import Class, Student, User
from games.tables import play
from games.tables.models import Answer, GameSession, Seat, Turn
from tests.cast import client_for, make_class, make_student
from tests.classroom.assignments.making import make_assignment, seat_together
from tests.classroom.people.visiting import everything_stored, shown_names, signed_in, url, who
from tests.playing import play_out


@pytest.fixture
def assignment(school_class):
    return make_assignment(school_class, title="Sample homework")


def record_of(student):
    rows = [model.objects.filter(seat__player=student.pk) for model in (Answer, Turn)]
    return [list(each.values()) for each in (Seat.objects.filter(player=student.pk), *rows)]


def test_a_deleted_child_is_gone_and_their_classmates_record_is_whole(
    teacher, school_class, assignment, student
):
    leaver = Student(given_name="Ada", family_name="Quillfeather", sis_id="sis-7731")
    enrollment.enroll(school_class, [leaver])
    assignment.adjustments.create(student=leaver, comment="Broke an arm")
    shared = play_out(seat_together(assignment, leaver, student))
    play_out(seat_together(assignment, leaver))
    device, desk, kept = signed_in(leaver), client_for(teacher), record_of(student)

    assertContains(desk.get(url("delete-student", leaver.pk)), "scores in 2 games")
    desk.post(url("delete-student", leaver.pk))

    assert Session.objects.count() == 1
    assert (who(device), who(desk)) == (None, teacher.user)
    stored = everything_stored()
    for trace in ("Quillfeather", "Ada Q.", "sis-7731", leaver.badge, "Broke an arm"):
        assert trace not in stored
    assert list(GameSession.objects.all()) == [shared]
    assert not Answer.objects.filter(seat__player=None).exists()
    assert record_of(student) == kept
    assert shown_names(school_class) == ["Ada"]


def test_a_classmate_can_finish_a_game_whose_other_player_is_deleted(
    assignment, student, classmate
):
    table = seat_together(assignment, student, classmate)
    enrollment.erase_student(classmate)
    assert play_out(table).status == play.Status.FINISHED


def test_a_deleted_class_takes_its_children_and_their_games(
    teacher, school_class, assignment, student, classmate, outsider
):
    mover = make_student(school_class, "Cleo")
    make_assignment(school_class, title="Never played")
    for players in ([student, classmate], [student, mover]):
        play_out(seat_together(assignment, *players))
    enrollment.move(mover, make_class(teacher, "Room 3"))
    desk, kept, page = client_for(teacher), record_of(mover), url("delete-class", school_class.pk)
    assertContains(desk.get(page), "2 students, with their names")
    assertContains(desk.post(page, {"name": "Room 2"}), "Nothing was deleted")
    assert Class.objects.current().filter(pk=school_class.pk).exists()

    desk.post(page, {"name": "room 1"})
    assert set(User.objects.filter(teacher=None)) == {mover.user, outsider.user}
    assert "Never played" not in everything_stored()
    assert GameSession.objects.count() == 1
    assert record_of(mover) == kept

    enrollment.erase_student(mover)
    assert "Sample homework" not in everything_stored()
    assert "Room 1" not in everything_stored()
