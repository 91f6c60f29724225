"""A school lives through random changes. What was earned stays, and nobody is entered twice."""

from datetime import timedelta
from random import Random

import pytest
from django.db import transaction
from django.urls import reverse

from classroom.people import enrollment
from classroom.people.models import Class, Student
from classroom.practice.models import Goal
from classroom.reports.gradebook import class_gradebook
from classroom.years import handing_over, leavers
from classroom.years.models import Handover
from classroom.years.moving_up import NewClass, move_up
from tests.cast import client_for, make_class, make_teacher
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.practice.practicing import clock_at
from tests.classroom.rosters.desk import Desk
from tests.forms import OpenForm

pytestmark = pytest.mark.slow

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal"]
# She does every day that she can, the weekend too.
FAITHFUL = NAMES[0]
DAYS = 45


class School:
    """A child is known here by their given name, which no change touches."""

    def __init__(self, seed, clock):
        self.chance, self.clock = Random(seed), clock
        self.teachers = [make_teacher("One Teacher"), make_teacher("Two Teacher")]
        self.last_names = dict.fromkeys(NAMES, "Sample")
        self.holiday_left = 0
        for teacher, names in zip(self.teachers, (NAMES[:6], NAMES[6:]), strict=True):
            room = make_class(teacher, f"Room {teacher}", time_zone="America/Chicago")
            self.load(Desk(teacher, room), names, with_ids=True)
            self.change_plan(room, is_on=True)

    def pick(self, rows):
        return self.chance.choice(list(rows.order_by("pk")))

    def load(self, desk, names, *, with_ids):
        """Whenever the preview asks, the teacher answers truly."""
        rows = [f"{name} {self.last_names[name]},{4000 + NAMES.index(name)},New" for name in names]
        heading = "Name,ID,Section" if with_ids else "Name,Other,Section"
        desk.give("\n".join([heading, *rows]))
        answers = {}
        for line in desk.page.context["questions"]:
            offered = zip(line.row.options, line.options, strict=True)
            answers[line.name] = next(
                value
                for option, (value, *_) in offered
                if option.student and option.student.given_name == line.row.child.given_name
            )
        if desk.page.context["plan"].rows:
            desk.confirm(**answers)

    def live_a_day(self):
        for child in Student.objects.filter(school_class__archived_at=None).order_by("pk"):
            room, plan = child.school_class, getattr(child.school_class, "practice_plan", None)
            today, wants_to = room.today, self.chance.random()
            on_holiday = self.holiday_left and wants_to < 0.95
            skips = child.given_name != FAITHFUL and (wants_to < 0.3 or today.weekday() > 4)
            if plan and plan.is_on and not (on_holiday or skips):
                terms = {"school_class": room, "grade": 3, "minutes": 3, "is_done": True}
                child.practice_days.get_or_create(date=today, defaults=terms)
        self.holiday_left = max(self.holiday_left - 1, 0)

    def change_something(self):
        changes = [self.move, self.move_and_back, self.hand_over, self.import_list, self.edit_work]
        changes += [self.change_plan, self.add_break, self.new_year, self.lose_child]
        room = self.pick(Class.objects.current())
        if room.students.exists():
            self.chance.choice(changes)(room)

    def move(self, room):
        enrollment.move(self.pick(room.students), self.pick(Class.objects.current()))

    def move_and_back(self, room):
        enrollment.move(child := self.pick(room.students), self.pick(Class.objects.current()))
        self.clock.wait(60)
        enrollment.move(child, room)

    def hand_over(self, room):
        giver = room.teachers.get()
        (taker,) = set(self.teachers) - {giver}
        handing_over.offer_class(room, giver, taker)
        handing_over.accept_class(Handover.objects.get(whole_class=True))

    def import_list(self, room):
        names, with_ids = self.chance.sample(NAMES, 4), self.chance.random() < 0.5
        teacher = room.teachers.get()
        if with_ids and room.students.filter(given_name=names[0]):
            self.last_names[names[0]] = self.chance.choice(["Frost", "Quill"])
            self.load(Desk(teacher, room), names, with_ids=True)
        else:
            self.load(Desk(teacher, self.chance.choice([room, None])), names, with_ids=with_ids)

    def edit_work(self, room):
        assignment = make_assignment(room, opens_at=self.clock.at)
        record_game(assignment, self.pick(room.students), 80)
        url = reverse("assignments:edit", args=[assignment.pk])
        OpenForm(client_for(room.teachers.get()), url).send(games_required=3)

    def change_plan(self, room, is_on=False):
        terms = {"minutes": 3, "days_a_week": self.chance.randint(2, 5)}
        terms["school_days"] = self.chance.choice([[0, 1, 2, 3, 4], [6, 0, 1, 2, 3]])
        terms["is_on"] = "on" if is_on or self.chance.random() < 0.7 else ""
        url = reverse("practice:plan", args=[room.pk])
        assert client_for(room.teachers.get()).post(url, terms).status_code == 302

    def add_break(self, room):
        """One holiday for the whole school, which every class enters."""
        self.holiday_left = self.chance.randint(1, 9)
        first = room.today + timedelta(days=1)
        days = {"first_day": first, "last_day": first + timedelta(days=self.holiday_left)}
        for other in Class.objects.current():
            client_for(other.teachers.get()).post(reverse("practice:breaks", args=[other.pk]), days)

    def new_year(self, room):
        name = f"After {self.clock.at:%b %d}"
        move_up(room.teachers.get(), {room: dict.fromkeys(room.students.all(), NewClass(name))})
        self.change_plan(Class.objects.get(name=name), is_on=True)

    def lose_child(self, room):
        leavers.mark(room, [self.pick(room.students)])


def grades():
    """By class and child: days done and the goal, and each assignment's grade."""
    found = {}
    for room in Class.objects.order_by("pk"):
        for row in class_gradebook(room).with_practice(room).rows:
            name = row.student.given_name
            if row.practice and row.practice.goal:
                found[room.name, name, "practice"] = row.practice
            for cell in row.cells:
                if cell.assignment.school_class == room and cell.standing.games_played:
                    found[room.name, name, cell.assignment.opens_at] = cell.standing.grade()
    return found


def finished_weeks():
    found = {}
    for goal in Goal.objects.select_related("week"):
        week = goal.week
        days = week.school_class.practice_days.done().filter(student=goal.student_id)
        done = days.filter(date__range=(week.first_day, week.last_day)).count()
        found[week.pk, goal.student_id] = done, goal.days
    return found


def live(seed, *, is_watched):
    """Returns the grades at the end, and leaves nothing behind."""
    with transaction.atomic(), clock_at("2026-09-06T15:00Z") as clock:
        school, weeks, before = School(seed, clock), {}, {}
        for day in range(DAYS):
            clock.wait(days=1)
            school.live_a_day()
            school.change_something()
            assert sorted(Student.objects.values_list("given_name", flat=True)) == NAMES
            if is_watched and day % 3 == 0:
                now, finished = grades(), finished_weeks()
                assert weeks.items() <= finished.items()
                assert all(key in now for key, grade in before.items() if _is_earned(grade))
                weeks, before = finished, now
        last = grades()
        transaction.set_rollback(True)
    return last


def _is_earned(grade):
    return grade == 80 or grade.done > 0


@pytest.mark.parametrize("seed", range(3))
def test_a_school_s_random_changes(db, seed):
    last = live(seed, is_watched=True)
    assert last == live(seed, is_watched=False), "a grade depends on when somebody looked"
    practice = {key[:2]: grade for key, grade in last.items() if key[2] == "practice"}
    assert {grade.percent for (_room, name), grade in practice.items() if name == FAITHFUL} == {100}
    assert any(grade.percent < 100 for grade in practice.values())
    assert all(grade == 80 for key, grade in last.items() if key[2] != "practice")
