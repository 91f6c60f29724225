"""The figures of daily practice that need the database and the views."""

import time
from dataclasses import dataclass
from random import Random
from statistics import median

from django.db import connection, transaction

from classroom.hosting.sample.practice import practice_on
from classroom.hosting.sample.pupil import ANSWER, TAP, Pupil
from classroom.learning.course import GRADES, skills_before
from classroom.learning.models import Summary
from classroom.learning.progress import progress
from games.tables.models import Answer
from tests.cast import make_class, make_student, make_teacher
from tests.classroom.practice.making import turn_on
from tests.classroom.practice.practicing import Practicer, clock_at

from .practice_children import school_day

WATCHES_COMPUTER = 5  # seconds, at each of its turns
RUNS = 9


class Steady(Pupil):
    """Takes the stated times, and no less for a fact known by heart."""

    def __init__(self, *args):
        super().__init__(*args)
        self.pace = 1

    def reply(self, ask):
        return super().reply(ask)[0], ANSWER + TAP


def enrolled(grade, pupil, days):
    school_class = make_class(make_teacher("Sample Teacher"))
    turn_on(school_class, grade, started_on=school_day(0))
    student = make_student(school_class, "Sample")
    practice_on(student, pupil, map(school_day, range(days)))
    return student


def answers_in_ten_minutes():
    """First tries on the tenth day, when the warm-up is short, for a child of each grade."""
    counts = []
    for grade in GRADES:
        pupil = Steady(skills_before(grade), Random(grade))
        student = enrolled(grade, pupil, days=9)
        with clock_at(f"{school_day(9)}T09:00Z") as clock:
            began = clock.now()
            Practicer(student, pupil, clock, watches_computer=WATCHES_COMPUTER).press().finish()
        span = (began, began.replace(minute=began.minute + 10))
        in_games = Answer.objects.asked().filter(seat__player=student.pk, answered_at__range=span)
        counts.append(in_games.count() + student.questions.filter(answered_at__range=span).count())
    return counts


@dataclass
class Cost:
    ms: float
    cpu_ms: float
    queries: int


def starting(days):
    """Each is a post and the page that it leads to."""
    pupil = Pupil(4, Random(0))
    student = enrolled(3, pupil, days)
    with clock_at(f"{school_day(days)}T09:00Z") as clock:
        child = Practicer(student, pupil, clock)
        costs = {"Starting the day": _cost(child.press)}
        child.press().warm_up()
        table = child.table
        table.delete()
        costs["Opening a game"] = _cost(child.press)

        def rebuild():
            Summary.objects.filter(pk=student.pk).delete()
            progress(student)

        costs["Rebuilding a child's cache"] = _cost(rebuild, runs=3)
    return costs


def _cost(action, runs=RUNS):
    """The median of several runs, each of which is then undone."""
    times, cpu_times, counts, queries = [], [], [], []

    def count(execute, sql, *args):
        queries.append(sql)
        return execute(sql, *args)

    for _run in range(runs):
        queries.clear()
        with transaction.atomic():
            began, cpu_began = time.perf_counter(), time.process_time()
            with connection.execute_wrapper(count):
                action()
            times.append(time.perf_counter() - began)
            cpu_times.append(time.process_time() - cpu_began)
            transaction.set_rollback(True)
        counts.append(sum("SAVEPOINT" not in sql for sql in queries))
    # The most, since a game in which the computer goes first takes a few more.
    return Cost(1000 * median(times), 1000 * median(cpu_times), max(counts))
