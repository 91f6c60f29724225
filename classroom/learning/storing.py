"""Each child's record in the database. It is written with their evidence, and pages only read it.

Call `take_in` or `note_answers` once the evidence is saved, in the same transaction.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from heapq import merge
from operator import attrgetter, itemgetter

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from classroom.people.models import Student
from games import live
from games.tables import prepared
from games.tables.locks import lock_row
from games.tables.models import Answer, Seat
from games.tables.packing import SEAT_FIELDS, answers_at

from .answers import count_toward, evidence_in, evidence_in_question
from .evidence import Began, Evidence, Ruled, Ruling
from .memory import FactState
from .models import Change, Day, StoredRecord
from .needs import skills_to_work_on
from .record import VERSION, Record

_DECODER = msgspec.json.Decoder(Record)
_COUNTED = ("seconds_worked", "seconds_spent", "answers", "right")
_SUMMED_UP = ("is_done", "last_at", "position", "skill", "step", "facts_seen", "facts_fluent")
_HAS_EVIDENCE = (
    Exists(Seat.objects.filter(player=OuterRef("pk"), move_count__gt=0))
    | Exists(Day.objects.filter(student=OuterRef("pk")))
    | Exists(Change.objects.filter(student=OuterRef("pk")))
)
_Dated = tuple[datetime, Evidence]


def record_of(student: Student) -> Record:
    row = _row.first(student.pk)
    if row and row.version == VERSION:
        return _DECODER.decode(row.data)
    return records_of([student])[student.pk]


def records_of(students: Sequence[Student]) -> dict[int, Record]:
    """By the child's id. One that has yet to be stored, as just after an upgrade, is worked out."""
    rows = StoredRecord.objects.filter(pk__in=[child.pk for child in students], version=VERSION)
    records = {pk: _DECODER.decode(data) for pk, data in rows.values_list("pk", "data")}
    others = {child.pk: child for child in students if child.pk not in records}
    if not others:
        return records
    begun = Student.objects.filter(_HAS_EVIDENCE, pk__in=others).values_list("pk", flat=True)
    return {pk: Record() for pk in others} | {pk: _build(others[pk]) for pk in begun} | records


def take_in(student: Student, evidence: Evidence) -> Record:
    record, is_fresh = _locked(student.pk)
    if not is_fresh:
        record.take_in(evidence)
    _save(student.pk, record)
    return record


def note_answers(student: Student, seat: Seat, answers: Sequence[Answer]) -> None:
    record, is_fresh = _locked(student.pk)
    day = Day.under_way(student) if seat.is_daily else None
    dated = day.date if day else student.school_class.today
    for answer in answers:
        for evidence in () if is_fresh or seat.set_aside else evidence_in(answer, seat, dated):
            record.take_in(evidence)
        if day:
            count_toward(day, answer, seat, record)
    _save(student.pk, record)
    if day:
        was_over = day.is_over
        sum_up(day, record, timezone.now())
        prepared.update(day, (*_COUNTED, *_SUMMED_UP))
        if day.is_over != was_over:
            live.touch(student.school_class.activity_topic)


def sum_up(day: Day, record: Record, now: datetime) -> None:
    # Whatever the device says, no more time has been worked than has gone by.
    day.seconds_worked = min(day.seconds_worked, int((now - day.began_at).total_seconds()) + 1)
    day.is_done = day.is_done or day.seconds_worked >= 60 * day.minutes
    day.last_at, day.position = now, record.position
    day.skill = "" if record.placement else next(iter(skills_to_work_on(record)), day.skill)
    day.step = record.skills[day.skill].step if day.skill else day.step
    day.facts_seen = len(record.facts)
    day.facts_fluent = len(record.facts_that_are(FactState.FLUENT))


@transaction.atomic
def rebuild(student: Student) -> None:
    """After evidence has been set aside or put back."""
    _lock(student.pk)
    _save(student.pk, _build(student))


def build_outdated() -> None:
    """After an upgrade. The reading is done with no lock held, so that play goes on meanwhile."""
    outdated = Student.objects.exclude(record__version=VERSION).select_related("school_class")
    for student in outdated:
        record = _build(student)
        with transaction.atomic():
            # Any evidence that came meanwhile has stored a record of its own.
            if outdated.filter(pk=student.pk).exists() and _lock(student.pk).version != VERSION:
                _save(student.pk, record)


@transaction.atomic
def change(students: Sequence[Student], kind: str, skill: str = "", step: int = 1) -> None:
    """Pin, cap or move these children, and so on. It holds from their next game."""
    for student in sorted(students, key=lambda student: student.pk):
        lock_row(student)
        today = student.school_class.today
        Change.objects.create(student=student, kind=kind, skill=skill, step=step, date=today)
        take_in(student, Ruled(today, Ruling(kind), skill, step))
    live.touch(*{student.school_class.activity_topic for student in students})


@transaction.atomic
def set_day_aside(student: Student, day: date, *, aside: bool) -> None:
    """Leave the answers so far of that day out of the record, or put them back."""
    lock_row(student)
    student.practice_changes.filter(kind=Change.Kind.SET_ASIDE, date=day).delete()
    if aside:
        student.practice_changes.create(kind=Change.Kind.SET_ASIDE, date=day)
    rebuild(student)
    live.touch(student.school_class.activity_topic)


@prepared.Lookup
def _row(student_id: int) -> QuerySet[StoredRecord]:
    return StoredRecord.objects.filter(pk=student_id)


@prepared.Lookup
def _locked_row(student_id: int) -> QuerySet[StoredRecord]:
    return StoredRecord.objects.select_for_update().filter(pk=student_id)


def _lock(student_id: int) -> StoredRecord:
    if row := _locked_row.first(student_id):
        return row
    return StoredRecord.objects.select_for_update().get_or_create(student_id=student_id)[0]


def _locked(student_id: int) -> tuple[Record, bool]:
    """And whether it has just been built, so that it has all the evidence that is saved."""
    row = _lock(student_id)
    if row.version == VERSION:
        return _DECODER.decode(row.data), False
    return _build(row.student), True


def _save(student_id: int, record: Record) -> None:
    data = msgspec.json.encode(record).decode()
    prepared.update(StoredRecord(pk=student_id, version=VERSION, data=data), ("version", "data"))


def _build(student: Student) -> Record:
    record = Record()
    for _at, evidence in _evidence(student):
        record.take_in(evidence)
    return record


def _evidence(student: Student) -> Iterable[_Dated]:
    days, changes = list(student.practice_days.all()), list(student.practice_changes.all())
    aside = {made.date: made.made_at for made in changes if made.kind == Change.Kind.SET_ASIDE}
    began = [(day.began_at, Began(day.date, day.grade)) for day in days]
    ruled = [(c.made_at, Ruled(c.date, Ruling(c.kind), c.skill, c.step)) for c in changes]
    tried = merge(_questions(student), _answers(student, days), key=itemgetter(0))
    kept = ((at, one) for at, one in tried if one.day not in aside or at > aside[one.day])
    return merge(sorted(began, key=itemgetter(0)), ruled, kept, key=itemgetter(0))


def _questions(student: Student) -> Iterator[_Dated]:
    for question in student.questions.exclude(answered_at=None).order_by("answered_at"):
        assert question.answered_at
        day = timezone.localdate(question.answered_at, student.school_class.zone)
        yield question.answered_at, evidence_in_question(question, day)


def _answers(student: Student, days: Sequence[Day]) -> Iterator[_Dated]:
    zone = student.school_class.zone
    # A sitting that ran past midnight belongs to the day on which it began.
    ran_over = {timezone.localdate(day.last_at, zone): day for day in reversed(days)}
    seats = Seat.objects.filter(player=student.pk, set_aside=False)
    answers = answers_at(
        seats.only(*SEAT_FIELDS, "skill", "step", "lesson", "is_daily").order_by("pk")
    )
    for answer in sorted(answers, key=attrgetter("answered_at")):
        at, seat = answer.answered_at, answer.seat
        day = timezone.localdate(at, zone)
        if seat.is_daily and day in ran_over and at <= ran_over[day].last_at:
            day = ran_over[day].date
        for evidence in evidence_in(answer, seat, day):
            yield at, evidence
