"""Every answer that children gave, a row each."""

from collections.abc import Iterator
from fractions import Fraction
from zoneinfo import ZoneInfo

from django.db.models import BigIntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from classroom.assignments.models import Adjustment, Assignment, ClassGame
from classroom.common.figures import printed_like
from classroom.common.spreadsheets import Value
from classroom.learning.models import Question
from classroom.people.models import Class, Stay, Student
from games.engine.skills import SKILLS
from games.tables.models import Answer, Seat
from games.tables.models.session import game_choices
from games.tables.wording import SLIPS

from ..history import skill_name


def answers_at(seats: QuerySet[Seat]) -> QuerySet[Answer]:
    return Answer.objects.filter(seat__in=seats.values("pk"))


def answer_rows(seats: QuerySet[Seat]) -> Iterator[list[Value]]:
    """For seats of children in games of a class. Each time is in the zone of that class."""
    yield [
        *(_("Student"), _("School ID"), _("Class"), _("Assignment"), _("Due"), _("Game")),
        *(_("Game number"), _("Set aside"), _("Answered"), _("Turn"), _("Question")),
        *(_("Right answer"), _("Answer given"), _("Correct"), _("Try"), _("Slip"), _("Undone")),
        *(_("Skill"), _("Step")),
    ]
    words = {True: _("yes"), False: _("no")}
    slips = {slip: str(name) for slip, name in SLIPS.items()}
    skills = {key: skill_name(key) for key in SKILLS}
    about, zones = _about_seats(seats, words)
    rows = answers_at(seats).order_by("seat", "number")
    for answer in rows.values_list(
        *("seat", "answered_at", "turn", "question", "expected", "given"),
        *("correct", "attempt", "slip", "undone", "seat__skill", "seat__step"),
        named=True,
    ).iterator():
        # A game that began after the seats were read is left for the next file.
        if answer.seat in about:
            asked = answer.question, answer.seat__skill
            yield [
                *about[answer.seat],
                answer.answered_at.astimezone(zones[answer.seat]),
                *(answer.turn, answer.question),
                *(_number(answer.expected, *asked), _number(answer.given, *asked)),
                *(words[answer.correct], answer.attempt, slips.get(answer.slip)),
                *(words[answer.undone], skills.get(answer.seat__skill), answer.seat__step),
            ]


def questions_in(school_class: Class) -> QuerySet[Question]:
    """The two-card questions that children answered while they were in this class."""
    students = school_class.ever_students()
    stays = Stay.objects.filter(student=OuterRef("student"), left_at__gt=OuterRef("answered_at"))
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
            *(skill_name(asked.skill), None),
        ]


def _about_seats(
    seats: QuerySet[Seat], words: dict[bool, str]
) -> tuple[dict[int, list[Value]], dict[int, ZoneInfo]]:
    places = list(
        seats.values_list("pk", "player", "table", "table__game", "set_aside", "assignment")
    )
    students = Student.objects.in_bulk({place[1] for place in places})
    class_games = ClassGame.objects.filter(table__in=seats.values("table"))
    games = {game.pk: game for game in class_games.prefetch_related("school_class")}
    more_time = Adjustment.objects.filter(student__in=students, due_at__isnull=False)
    own_due = {(each.assignment_id, each.student_id): each.due_at for each in more_time}
    assignments = Assignment.objects.in_bulk({place[-1] for place in places} - {None})
    titles = dict(game_choices())

    about: dict[int, list[Value]] = {}
    zones = {}
    for seat_id, student_id, table_id, key, set_aside, assignment_id in places:
        student, game = students[student_id], games.get(table_id)
        if game and game.school_class:
            zone = zones[seat_id] = game.school_class.zone
            assignment = assignments.get(assignment_id)
            until = own_due.get((assignment.pk, student_id)) if assignment else None
            due = assignment.due_with(until) if assignment else None
            label = assignment.local_title if assignment else game.get_purpose_display()
            about[seat_id] = [
                *(str(student), student.sis_id, game.school_class.name, label),
                *(due and due.astimezone(zone), titles[key], table_id, words[set_aside]),
            ]
    return about, zones


def _number(exact: str, question: str, skill: str) -> Value:
    """A number as a number, but a fraction as text that no spreadsheet takes for a date."""
    if "/" not in exact:
        return float(exact) if "." in exact else int(exact)
    text = printed_like(exact, question, skill)
    return text.replace("/", "⁄") if "/" in text else float(Fraction(exact))
