"""A school that has practiced every day for a year, and has not yet begun today."""

from django.conf import settings
from django.db import connection, transaction

from classroom.learning.models import Day, StoredRecord
from classroom.learning.record import VERSION
from classroom.people.models import Class
from games.tables.models import GameSession
from tests.benchmarks.school_year import practice_all_year

from .school import CLASS_SIZE, Room, build_room, session_of

# The classes take these in turn. One child of each grade is simulated, and the others are copies.
_GRADES = (1, 3, 5)


def build(students, weeks):
    with connection.cursor() as cursor:
        for pragma in ("journal_mode = MEMORY", "synchronous = OFF", "cache_size = -500000"):
            cursor.execute(f"PRAGMA {pragma}")
    # The copies' keys are right by construction, and checking each would take most of the time.
    with connection.constraint_checks_disabled(), transaction.atomic():
        firsts = range(0, students, CLASS_SIZE)
        rooms = [build_room(min(CLASS_SIZE, students - first)) for first in firsts]
        for place, grade in enumerate(_GRADES[: len(rooms)]):
            children = [child for room in rooms[place :: len(_GRADES)] for child in room.students]
            practice_all_year(children, grade, weeks)


@transaction.atomic
def sign_in(students):
    """The rooms of the first so many children, and those children's sessions."""
    outdated = StoredRecord.objects.exclude(version=VERSION)
    assert not outdated.exists(), "The rules have changed since this year was built. Delete it."
    rooms, sessions = [], []
    for school_class in Class.objects.order_by("pk"):
        if children := list(school_class.students.order_by("pk")[: students - len(sessions)]):
            rooms.append(Room(school_class, session_of(school_class.teachers.get().user), children))
            sessions += [session_of(child.user) for child in children]
    assert len(sessions) == students, f"The kept year has only {len(sessions)} students."
    return rooms, sessions


def describe():
    kinds = {"days": Day, "games": GameSession}
    counts = ", ".join(f"{model.objects.count():,} {kind}" for kind, model in kinds.items())
    size = sum(file.stat().st_size for file in settings.DATA_DIR.glob("*.sqlite3"))
    return f"The site's history: {counts}; {size / 1_000_000:,.0f} MB"
