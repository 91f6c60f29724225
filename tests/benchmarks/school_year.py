"""A school with a year behind it: some games really played, and their rows copied in bulk."""

from datetime import datetime, time, timedelta
from itertools import product
from random import Random

from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from classroom.assignments.models import Assignment, ClassGame
from classroom.assignments.presets import PRESETS
from classroom.hosting.sample.child import SampleChild
from classroom.hosting.sample.history import play_game
from classroom.hosting.sample.practice import practice_on
from classroom.hosting.sample.pupil import Pupil
from classroom.learning.models import PURPOSE, Day, StoredRecord
from classroom.people.models import Stay, Student
from classroom.practice.weeks import catch_up
from games.engine import skills
from games.tables import packing
from games.tables.models import Answer, GameSession, Move, Pack, Seat, Turn
from tests.cast import make_class, make_student, make_teacher
from tests.classroom.practice.making import turn_on

CLASS_SIZE = 30
CLASSES_A_TEACHER = 3
GAMES_EACH = 100
GAMES_A_WEEK = 3
WEEKS = -(-GAMES_EACH // GAMES_A_WEEK)
SKILLS = (0.25, 0.5, 0.65, 0.8, 0.95)
# They take turns, a week each.
PRESET_KEYS = [
    "thirty-eight-competitive",
    "quad-add-subtract",
    "beat-the-dealer-add-subtract",
    "quad-four-operations",
    "beat-the-dealer-four-operations",
]

PRACTICE_WEEKS = 36

_FIRST_COPY = 1_000


def build(size, years=1):
    """Returns the first class. As in life, each class's rows lie spread among everyone else's.

    Earlier years' games were in classes that are now archived.
    """
    with transaction.atomic():
        originals = _play_originals()
        packing.pack(list(GameSession.objects.values_list("pk", flat=True)))
        students, assignments = _enroll(size)
        earlier = [_earlier_year(assignments, ago) for ago in range(years - 1, 0, -1)]
        _plan(students, [*earlier, assignments], originals)
        _copy_all()
        practice_all_year(students[:CLASS_SIZE], weeks=years * PRACTICE_WEEKS)
    return students[0].school_class


def _play_originals():
    """Table ids, by preset and skill."""
    school_class = make_class(make_teacher("Original Teacher"), "Originals")
    student, rng, tables = make_student(school_class, "Original"), Random(0), {}
    for preset in PRESET_KEYS:
        assignment = _assign(school_class, preset, timezone.now() - timedelta(days=1))
        assignment.shuffle_seed = preset
        for skill in SKILLS:
            for _game in range(GAMES_A_WEEK):
                play_game(assignment, [SampleChild(student, skill, rng)], assignment.opens_at, 0)
                tables.setdefault((preset, skill), []).append(GameSession.objects.latest("pk").pk)
    return tables


def _enroll(size):
    students, assignments = [], {}
    for number, first in enumerate(range(0, size, CLASS_SIZE)):
        if number % CLASSES_A_TEACHER == 0:
            teacher = make_teacher(f"Teacher {number}", is_administrator=number == 0)
        school_class = make_class(teacher, f"Room {number + 1}", time_zone="America/Chicago")
        for each in range(first, min(first + CLASS_SIZE, size)):
            students.append(make_student(school_class, f"Child {each}", canvas_id=str(each)))
        for week in range(WEEKS):
            opens_at = timezone.now() - timedelta(weeks=WEEKS - week)
            preset = PRESET_KEYS[week % len(PRESET_KEYS)]
            assignments[school_class.pk, week] = _assign(school_class, preset, opens_at)
    return students, assignments


def _earlier_year(assignments, years_ago):
    classes, earlier = {}, {}
    for (pk, week), assignment in assignments.items():
        if pk not in classes:
            room = assignment.school_class
            classes[pk] = make_class(room.teachers.get(), room.name, archived_at=timezone.now())
        opens_at = assignment.opens_at - timedelta(weeks=52 * years_ago)
        earlier[pk, week] = _assign(classes[pk], assignment.preset, opens_at)
    for pk, room in classes.items():
        _end_year(room, Student.objects.filter(school_class=pk), years_ago)
    return earlier


def _end_year(room, students, years_ago):
    ended = timezone.now() - timedelta(weeks=52 * years_ago - 2)
    began = ended - timedelta(weeks=52)
    terms = {"joined_at": began, "moved_up_at": began, "left_at": ended, "ended_year": True}
    Stay.objects.bulk_create(Stay(student=one, school_class=room, **terms) for one in students)
    students.update(moved_up_at=ended)


def _assign(school_class, preset, opens_at):
    assignment = Assignment.from_preset(school_class, PRESETS[preset])
    assignment.opens_at, assignment.due_at = opens_at, opens_at + timedelta(days=7)
    assignment.save()
    return assignment


def _plan(students, years, originals):
    rng, rows = Random(0), []
    for assignments, game in product(years, range(GAMES_EACH)):
        week, day = divmod(game, GAMES_A_WEEK)
        for student in rng.sample(students, len(students)):
            assignment = assignments[student.school_class_id, week]
            original = rng.choice(originals[assignment.preset, SKILLS[student.pk % len(SKILLS)]])
            at = connection.ops.adapt_datetimefield_value(assignment.opens_at + timedelta(day + 1))
            ids = (original, student.pk, assignment.school_class_id, assignment.pk)
            rows.append((_FIRST_COPY + len(rows), *ids, at))
    _write_plan(rows)


def _write_plan(rows):
    """A copy with no time of its own keeps the original's."""
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE TEMPORARY TABLE copies (id bigint PRIMARY KEY, original bigint, child bigint,"
            f" room bigint, assignment bigint, at {connection.data_types['DateTimeField']})"
        )
        cursor.executemany("INSERT INTO copies VALUES (%s, %s, %s, %s, %s, %s)", list(rows))


def practice_all_year(students, grade=3, weeks=PRACTICE_WEEKS):
    """Ten minutes on every school day until today. One child really does, and the rest copy."""
    first, others = students[0], students[1:]
    today = first.school_class.today
    start = today - timedelta(weeks=weeks - 1, days=today.weekday())
    calendar = (start + timedelta(offset) for offset in range((today - start).days))
    for each in {student.school_class for student in students}:
        turn_on(each, grade, days_a_week=5, started_on=start)
        each.students.update(joined_at=datetime.combine(start, time(0), each.zone))
    _start_ids_after_the_copies()
    own = next(key for key, skill in skills.SKILLS.items() if skill.grade == grade)
    practice_on(first, Pupil(own, Random(0)), [day for day in calendar if day.weekday() < 5])
    for student in others:
        _copy_rows(Day, first, student)
        student.practice_days.update(school_class=student.school_class)
    played = GameSession.objects.filter(class_game__purpose=PURPOSE, seats__player=first.pk)
    _pack_old(played)
    tables = played.order_by("pk").values_list("pk", flat=True)
    last = max(GameSession.objects.latest("pk").pk, Seat.objects.latest("pk").pk)
    _write_plan(
        (last + number, table, student.pk, student.school_class_id, None, None)
        for number, (table, student) in enumerate(product(tables, others), 1)
    )
    _copy_all()
    _copy_record(first, others)
    for room in {student.school_class for student in students}:
        catch_up(room)


def _pack_old(tables):
    old = tables.filter(finished_at__lt=timezone.now() - packing.PACKED_AFTER)
    packing.pack(list(old.values_list("pk", flat=True)))


def _copy_record(original, students):
    """Their rows say what the original's do."""
    record = StoredRecord.objects.get(pk=original.pk)
    for student in students:
        record.pk = student.pk
        record.save()


def _start_ids_after_the_copies():
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [GameSession, Seat]):
            cursor.execute(statement)


def _copy_rows(model, original, student):
    quote, table = connection.ops.quote_name, model._meta.db_table
    fields = [field for field in model._meta.concrete_fields if field.name not in ("id", "student")]
    columns = ", ".join(quote(field.column) for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (student_id, {columns}) SELECT %s, {columns} FROM {table}"
            " WHERE student_id = %s ORDER BY id",
            [student.pk, original.pk],
        )


def _copy_all():
    seats, seat_id = Seat._meta.db_table, "c.id * 2 + s.number"
    _copy(GameSession, "o.id = c.original", id="c.id", created_at="c.at", finished_at="c.at")
    _copy(
        ClassGame,
        "o.table_id = c.original",
        table_id="c.id",
        school_class_id="c.room",
        assignment_id="c.assignment",
    )
    _copy(
        Seat,
        "o.table_id = c.original",
        id="c.id * 2 + o.number",
        table_id="c.id",
        player_id="CASE WHEN o.player_id IS NOT NULL THEN c.child END",
        assignment_id="CASE WHEN o.player_id IS NOT NULL THEN c.assignment END",
        active_at="c.at",
    )
    at_seat = "s.table_id = c.original AND o.seat_id = s.id"
    in_order = f"{at_seat} ORDER BY c.id, o.id"
    _copy(Turn, in_order, seats, seat_id=seat_id, player_id="c.child", ended_at="c.at")
    _copy(Answer, in_order, seats, seat_id=seat_id, answered_at="c.at")
    _copy(Move, in_order, seats, seat_id=seat_id, made_at="c.at")
    _copy(Pack, "o.table_id = c.original", table_id="c.id")
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE copies")


def _copy(model, where, seats=None, **changed):
    """Insert a changed copy of each original row `o`, for each planned game `c`."""
    quote, table = connection.ops.quote_name, model._meta.db_table
    every = [field.column for field in model._meta.concrete_fields]
    columns = [column for column in every if column != "id" or "id" in changed]
    values = [
        f"COALESCE(c.at, o.{column})"
        if changed.get(column) == "c.at"
        else changed.get(column, f"o.{quote(column)}")
        for column in columns
    ]
    through = f"CROSS JOIN {seats} s" if seats else ""
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(map(quote, columns))}) SELECT {', '.join(values)}"
            f" FROM copies c {through} CROSS JOIN {table} o WHERE {where}"
        )
