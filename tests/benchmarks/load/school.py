"""A school in the middle of a lesson, written straight to the database before the server starts."""

from dataclasses import dataclass, field
from itertools import cycle
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.test import Client

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.assignments.presets import PRESETS
from classroom.people.enrollment import enroll
from classroom.people.models import Class, Student, Teacher, User
from games.engine.game import Strength
from games.tables.draft import Draft

CLASS_SIZE = 30
PASSWORD = "a sample password"
# Class after class: the preset that it plays, and how many sit at a table.
LESSONS = (
    ("thirty-eight-cooperative", 2),
    ("quad-add-subtract", 2),
    ("beat-the-dealer-add-subtract", 2),
    ("thirty-eight-competitive", 2),
    ("quad-add-subtract", 3),
    ("beat-the-dealer-add-subtract", 3),
)


@dataclass
class Room:
    school_class: Class
    teacher_session: str
    students: list[Student]
    # Each table's id, and the sessions of the children who sit there.
    tables: dict[int, list[str]] = field(default_factory=dict)


@transaction.atomic
def build_school(students):
    """Classes of thirty, signed in and seated, with every game at a random point."""
    rng = Random(38)
    rooms = []
    for first, (preset, seats) in zip(range(0, students, CLASS_SIZE), cycle(LESSONS)):
        room = build_room(min(CLASS_SIZE, students - first))
        for table, children in _open_tables(_assign(room, preset, seats), room, rng):
            _play(table, rng.randrange(table.turns_each), rng)
            room.tables[table.pk] = [session_of(child.user) for child in children]
        rooms.append(room)
    return rooms


@transaction.atomic
def build_room(size, games_each=0):
    """A class that is not playing now, though it may have."""
    school_class = Class.objects.create(name="Sample class")
    teacher = _teacher(f"teacher-of-{school_class.pk}", make_password(None))
    school_class.teachers.add(teacher)
    students = [Student(given_name=f"Child {n}", family_name="Sample") for n in range(size)]
    enroll(school_class, students)
    room = Room(school_class, session_of(teacher.user), students)
    rng = Random(size)
    assignment = games_each and _assign(room, *LESSONS[0])
    for _ in range(games_each):
        for table, _children in _open_tables(assignment, room, rng):
            _play(table, None, rng)
    return room


@transaction.atomic
def build_staff(count):
    """The usernames of teachers whose password is `PASSWORD`."""
    hashed = make_password(PASSWORD)
    return [_teacher(f"colleague-{number}", hashed).user.username for number in range(count)]


def _teacher(username, password):
    user = User.objects.create(username=username, display_name="Sample", password=password)
    return Teacher.objects.create(user=user)


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def _assign(room, preset, seats):
    assignment = Assignment.from_preset(room.school_class, PRESETS[preset])
    assignment.seats, assignment.opponents = seats, Assignment.Opponents.CLASSMATES
    assignment.save()
    return assignment


def _open_tables(assignment, room, rng):
    for first in range(0, len(room.students), assignment.seats):
        children = room.students[first : first + assignment.seats]
        seats = opening.seats_for([child.user for child in children], assignment.seats, "easy")
        yield opening.open_assigned(assignment, seats, seed=str(rng.random())), children


def _play(table, turns, rng):
    """Play until a seat has had this many turns, or with None to the end, and save it in one go."""
    draft = Draft(table)
    while (waiting := table.engine.waiting_on(table.position)) and not any(
        seat.turn_count == turns for seat in table.seating
    ):
        seat = table.seating[min(waiting)]
        view = table.engine.view(table.position, seat.number)
        draft.apply(seat, table.engine.computer_move(view, Strength.MEDIUM, rng))
    draft.settle()
    table.save()
    draft.save_seats()
    draft.save_records()
