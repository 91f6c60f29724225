"""Every answer that children gave, a row each."""

from collections.abc import Iterator
from fractions import Fraction
from zoneinfo import ZoneInfo

from django.db.models import BigIntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from classroom.assignments.models import Adjustment, Assignment
from classroom.assignments.models.class_game import purpose_choices
from classroom.common.figures import printed_like
from classroom.common.spreadsheets import Value
from classroom.learning.models import Question
from classroom.people.models import Class, Stay, Student
from games.engine.skills import SKILLS
from games.tables.models import Seat
from games.tables.models.session import game_choices
from games.tables.packing import SEAT_FIELDS, answers_at
from games.tables.wording import SLIPS

from ..history import skill_name


def answer_rows(seats: QuerySet[Seat]) -> Iterator[list[Value]]:
    """For seats of children in games of a class. Each time is in the zone of that class."""
    yield [
        *(_("Student"), _("School ID"), _("Class"), _("Assignment"), _("Due"), _("Game")),
        *(_("Game number"), _("Set aside"), _("Answered"), _("Turn"), _("Question")),
        *(_("Right answer"), _("Answer given"), _("Correct"), _("Try"), _("Slip"), _("Undone")),
        *(_("Skill"), _("Step"), _("Given away")),
    ]
    words = {True: _("yes"), False: _("no")}
    slips = {slip: str(name) for slip, name in SLIPS.items()}
    skills = {key: skill_name(key) for key in SKILLS}
    about = _about_seats(seats, words)
    in_order = (
        Seat.objects.filter(pk__in=seats.values("pk"))
        .order_by("pk")
        .only(*SEAT_FIELDS, "skill", "step")
    )
    # A game that began after the seats were first read is left for the next file.
    for answer in answers_at(seat for seat in in_order if seat.pk in about):
        first_cells, zone = about[answer.seat_id]
        skill, step = answer.skill or answer.seat.skill, answer.step or answer.seat.step
        asked = answer.question, skill
        yield [
            *first_cells,
            *(answer.answered_at.astimezone(zone), answer.turn, answer.question),
            *(_number(answer.expected, *asked), _number(answer.given, *asked)),
            *(words[answer.correct], answer.attempt, slips.get(answer.slip)),
            *(words[answer.undone], skills.get(skill), step, words[answer.given_away]),
        ]


def questions_in(school_class: Class) -> QuerySet[Question]:
    """The two-card questions that children answered while they were in this class."""
    students = school_class.ever_students()
    stays = Stay.objects.filter(student=OuterRef("student"), left_at__gt=OuterRef("answered_at"))
    # They answered in the first class that they left afterwards, or else in their present one.
    next_left = Subquery(stays.values("school_class")[:1])
    return (
        Question.objects.filter(student__in=students, answered_at__isnull=False)
        .alias(
            answered_in=Coalesce(next_left, "student__school_class", output_field=BigIntegerField())
        )
        .filter(answered_in=school_class.pk)
    )


def question_rows(school_class: Class) -> Iterator[list[Value]]:
    """Placement and the warm-up, under the headings of `answer_rows`."""
    students, zone = school_class.ever_students().in_bulk(), school_class.zone
    purpose, no = _("Daily practice"), _("no")
    for asked in questions_in(school_class).order_by("student", "pk").iterator():
        student, about = students[asked.student_id], (asked.text, asked.skill)
        assert asked.answered_at
        yield [
            *(str(student), student.sis_id, school_class.name, purpose, None),
            *(_("Warm-up") if asked.fact else _("Placement"), None, no),
            *(asked.answered_at.astimezone(zone), None, asked.text),
            _number(str(asked.expected), *about),
            None if asked.given is None else _number(str(asked.given), *about),
            *(_("yes") if asked.given == asked.expected else no, 1, None, no),
            *(skill_name(asked.skill), None, no),
        ]


def _about_seats(
    seats: QuerySet[Seat], words: dict[bool, str]
) -> dict[int, tuple[list[Value], ZoneInfo]]:
    """By seat: the cells that begin each of its rows, and its class's time zone."""
    # Columns and not models, which would make a year's export half as slow again.
    rows = seats.filter(table__class_game__school_class__isnull=False).values_list(
        *("pk", "player", "assignment", "table", "table__game", "set_aside"),
        *("table__class_game__school_class", "table__class_game__purpose"),
    )
    students = Student.objects.in_bulk({row[1] for row in rows})
    assignments = Assignment.objects.in_bulk({row[2] for row in rows} - {None})
    classes = Class.objects.in_bulk({row[-2] for row in rows})
    adjustments = Adjustment.objects.filter(student__in=students)
    own_due = {(own.assignment_id, own.student_id): own.due_at for own in adjustments}
    games, purposes = dict(game_choices()), dict(purpose_choices())

    about = {}
    for pk, child, assignment_id, table_id, game, set_aside, class_id, purpose in rows:
        student, school_class = students[child], classes[class_id]
        label, due = purposes.get(purpose, purpose), None
        if assignment := assignments.get(assignment_id):
            label = assignment.local_title
            due = assignment.due_with(own_due.get((assignment_id, child)))
        cells: list[Value] = [
            *(str(student), student.sis_id, school_class.name, label),
            *(due and due.astimezone(school_class.zone), games[game], table_id, words[set_aside]),
        ]
        about[pk] = cells, school_class.zone
    return about


def _number(exact: str, question: str, skill: str) -> Value:
    """A number as a number, but a fraction as text that no spreadsheet takes for a date."""
    if not exact:  # It was skipped.
        return None
    if "/" not in exact:
        return float(exact) if "." in exact else int(exact)
    text = printed_like(exact, question, skill)
    return text.replace("/", "⁄") if "/" in text else float(Fraction(exact))
