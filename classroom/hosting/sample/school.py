"""One sample teacher with one sample class, four weeks into the year."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.assignments.models.assignment import new_shuffle_seed
from classroom.assignments.presets import PRESETS
from classroom.learning import storing
from classroom.people.credentials import new_passphrase
from classroom.people.enrollment import enroll
from classroom.people.models import Class, Student, Teacher, User
from classroom.practice import weeks

from .child import SampleChild
from .history import GAME_LENGTH, play_game
from .routine import practice_since

# Each child's ability. Their family name is Sample.
_CHILDREN = {
    "Ana": 0.7, "Ben": 0.45, "Chloe": 0.95, "Dev": 0.8, "Eli": 0.1, "Fatima": 0.9, "Gus": 0.5,
    "Hana": 0.75, "Isaac": 0.6, "Jada": 1.0, "Kai": 0.3, "Lucía": 0.85, "Malik": 0.65, "Nora": 0.55,
    "Omar": 0.9, "Priya": 0.7, "Quinn": 0.15, "Rosa": 0.6, "Sam": 0.4, "Tariq": 0.8,
}  # fmt: skip
_FLUENT = 0.8
_ABILITY_GAINED_IN_A_DAY = 0.006
_FIRST_DAY = -28

Opponents = Assignment.Opponents


@dataclass(frozen=True)
class SampleSchool:
    teacher: Teacher
    password: str
    # A child with something to do in every game.
    student: Student


@transaction.atomic
def build_school() -> SampleSchool:
    password = new_passphrase()
    user = User.objects.create(
        username="teacher", display_name="Sample Teacher", password=make_password(password)
    )
    teacher = Teacher.objects.create(user=user, is_administrator=True)
    school_class = Class.objects.create(name="Sample class", grade=3, time_zone="America/Chicago")
    school_class.teachers.add(teacher)
    students = [Student(given_name=name, family_name="Sample") for name in _CHILDREN]
    enroll(school_class, students)
    term = _Term(school_class, students)
    term.practice()
    term.play()
    for student in students:  # Their games have been moved into the past.
        storing.rebuild(student)
    weeks.catch_up(school_class)
    return SampleSchool(teacher, password, students[0])


class _Term:
    """Days are counted from today, so those in the past are negative."""

    def __init__(self, school_class: Class, students: list[Student]) -> None:
        self.school_class = school_class
        rng = Random(38)
        self.children = {
            student.given_name: SampleChild(student, _CHILDREN[student.given_name], rng)
            for student in students
        }

    def practice(self) -> None:
        began_at = self._at(_FIRST_DAY, time(8))
        self.school_class.students.update(joined_at=began_at)
        abilities = {child.student: _CHILDREN[name] for name, child in self.children.items()}
        practice_since(began_at.date(), self.school_class, abilities)

    def play(self) -> None:
        everyone = list(self.children)
        fluent = [name for name, ability in _CHILDREN.items() if ability >= _FLUENT]
        group = self.school_class.groups.create(name="Ready for a challenge")
        group.students.set(self.children[name].student for name in fluent)

        first = self._assign("quad-within-20", _FIRST_DAY, games=2, same_shuffles=True)
        self._play_alone(first, everyone, days=[-27, -24])
        first.set_closed_at(self._at(-20, time(15)))

        pairs = self._assign("thirty-eight-cooperative", -21, opponents=Opponents.CLASSMATES)
        for pair in zip(everyone[0:18:2], everyone[1:18:2], strict=True):
            self._play(pairs, list(pair), -20)
        self._adjust(pairs, "Sam", excused=True, comment="Away all week.")
        self._adjust(pairs, "Tariq", score=90, comment="Played it with real cards.")

        dealer = self._assign("beat-the-dealer-add-subtract", -15, rounds=5)
        self._play_alone(dealer, _without(everyone, "Gus", "Kai", "Quinn"), days=[-13])
        self._play_alone(dealer, ["Gus", "Kai"], days=[-7])
        self._adjust(dealer, "Kai", due_at=self._at(-5, time(23, 59)))

        this_week = self._assign("quad-times-6-9", -5, games=2)
        self._play_alone(this_week, _without(everyone, "Kai", "Rosa", "Sam"), days=[-4])
        self._play_alone(this_week, _without(everyone[2:], "Kai", "Nora", "Rosa", "Sam"), days=[-2])
        for name in ("Ben", "Rosa"):
            self._play(this_week, [name], -1, stop_after=2)

        challenge = self._assign("quad-like-fractions", -3, games=2, to=fluent)
        self._play_alone(challenge, fluent, days=[-3])
        self._play_alone(challenge, fluent[:3], days=[-1])

        self._assign("thirty-eight-competitive", -1, opponents=Opponents.CHOICE)
        self._assign("beat-the-dealer-division", -1, games=2, rounds=5)
        # Seat everyone puts these two at the same tables.
        others = _without(everyone, *fluent)
        self._assign("quad-within-100", -1, opponents=Opponents.CHOICE, to=others)
        self._assign("quad-decimals", -1, opponents=Opponents.CHOICE, to=fluent)

    def _assign(
        self,
        preset: str,
        day: int,
        *,
        games: int = 1,
        opponents: str = Opponents.COMPUTER,
        same_shuffles: bool = False,
        to: Sequence[str] = (),
        **options: int,
    ) -> Assignment:
        assignment = Assignment.from_preset(self.school_class, PRESETS[preset])
        assignment.opens_at = self._at(day, time(8))
        assignment.due_at = self._at(day + 6, time(23, 59))
        assignment.games_required, assignment.opponents = games, opponents
        assignment.shuffle_seed = new_shuffle_seed() if same_shuffles else ""
        assignment.options |= options
        assignment.whole_class = not to
        assignment.save()
        assignment.students.set(self.children[name].student for name in to)
        return assignment

    def _adjust(self, assignment: Assignment, name: str, **fields: object) -> None:
        assignment.adjustments.create(student=self.children[name].student, **fields)

    def _play_alone(self, assignment: Assignment, names: list[str], days: list[int]) -> None:
        for day in days:
            for name in names:
                self._play(assignment, [name], day)

    def _play(
        self, assignment: Assignment, names: list[str], day: int, stop_after: int | None = None
    ) -> None:
        children = [self.children[name] for name in names]
        began_at = self._at(day, time(10)) + GAME_LENGTH * children[0].rng.random()
        practice = (day - _FIRST_DAY) * _ABILITY_GAINED_IN_A_DAY
        play_game(assignment, children, began_at, practice, stop_after=stop_after)

    def _at(self, day: int, clock: time) -> datetime:
        zone = self.school_class.zone
        return datetime.combine(timezone.localdate(timezone=zone) + timedelta(day), clock, zone)


def _without(names: list[str], *absent: str) -> list[str]:
    return [name for name in names if name not in absent]
