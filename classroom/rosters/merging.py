"""Making one record of two that are the same child, with the work of both."""

from operator import attrgetter

from django.db import IntegrityError, models, transaction
from django.utils import timezone

from classroom.people import enrollment
from classroom.people.models import Student
from classroom.people.models.students import alias
from classroom.years.models import Leaver
from games.tables import play
from games.tables.locks import lock_games, lock_rows
from games.tables.models import GameSession, Seat, Turn

from .identity import IDENTIFIERS


@transaction.atomic
def merge(kept: Student, other: Student) -> None:
    """The kept record's name, class and sign-in go on. The other's sign-in and links end."""
    for school_class in sorted({kept.school_class, other.school_class}, key=attrgetter("pk")):
        school_class.before_change()
    both = Student.objects.filter(pk__in=[kept.pk, other.pk])
    lock_rows(both)
    unfinished = GameSession.objects.filter(seats__player=other.pk, finished_at=None)
    lock_games(unfinished)
    for table in unfinished:
        play.end_table(table)
    _take_stay(kept, other)
    _take_identifiers(kept, other)
    kept.save()

    for child in both.exclude(record=None):  # The merged work gets a new one.
        child.record.delete()
    leavers = Leaver.objects.filter(student__in=both)
    # A child has left only if both records say so.
    (leavers.filter(student=other) if leavers.count() == 2 else leavers).delete()
    other.links.all().end()
    for week, days in other.practice_goals.values_list("week", "days"):
        kept.practice_goals.filter(week=week, days__lt=days).update(days=days)
    other.questions.filter(answered_at=None).delete()
    other.handovers.clear()
    other.groups.remove(*other.groups.exclude(school_class=kept.school_class))
    _take_rows(kept, other)
    enrollment.erase_student(other)


def _take_stay(kept: Student, other: Student) -> None:
    """The other record's time in its class becomes part of this child's history."""
    if other.school_class == kept.school_class:
        kept.joined_at = other.joined_at and kept.joined_at and min(other.joined_at, kept.joined_at)
        kept.moved_up_at = max(filter(None, (kept.moved_up_at, other.moved_up_at)), default=None)
        return
    played = Seat.objects.filter(
        player=other.pk, table__class_game__school_class=other.school_class
    )
    practiced = other.practice_days.filter(school_class=other.school_class)
    if not (played.exists() or practiced.exists()):
        # The child was never there, and so owes that class nothing.
        other.practice_goals.filter(week__school_class=other.school_class).delete()
        return
    stay = other.present_stay()
    archived_at = other.school_class.archived_at
    stay.left_at, stay.ended_year = archived_at or timezone.now(), bool(archived_at)
    stay.save()
    if archived_at and not kept.moved_up_at:
        kept.moved_up_at = kept.joined_at or archived_at


def _take_identifiers(kept: Student, other: Student) -> None:
    """So that a list which has the other record's name or ID does not make it again."""
    kept.aliases = sorted({*kept.aliases, *other.aliases, alias("name", other.name)})
    for name in IDENTIFIERS:
        if getattr(kept, name):
            kept.add_alias(name, getattr(other, name))
        else:
            setattr(kept, name, getattr(other, name))
    for support in ("read_aloud", "minutes", "sees_pictures", "has_calm_pages"):
        setattr(kept, support, getattr(kept, support) or getattr(other, support))


def _take_rows(kept: Student, other: Student) -> None:
    """Every row that points at a child, in whichever app, so that a new model is not missed."""
    # Where the two sat at one table, a seat stays behind and becomes a former player's.
    shared = Seat.objects.filter(player=kept.pk).values("table")
    Seat.objects.filter(player=other.pk).exclude(table__in=shared).update(player=kept.pk)
    Turn.objects.filter(player=other.pk, seat__player=kept.pk).update(player=kept.pk)
    for owner in (Student, type(kept.user)):
        for relation in owner._meta.get_fields(include_hidden=True):
            model = relation.related_model
            is_theirs = relation.one_to_many or (
                owner is Student and not relation.concrete and relation.one_to_one
            )
            if is_theirs and model not in (Seat, Turn):
                _repoint(model, relation.field.attname, other.pk, kept.pk)  # type: ignore[arg-type,union-attr]


def _repoint(model: type[models.Model], column: str, old: int, new: int) -> None:
    rows = model._default_manager.filter(**{column: old})
    if _try_update(rows, **{column: new}):
        return
    for row in rows:
        if not _try_update(rows.filter(pk=row.pk), **{column: new}):
            _merge_duplicate(row, column, new)


def _try_update(rows: models.QuerySet, **values: object) -> bool:
    try:
        with transaction.atomic():
            rows.update(**values)
    except IntegrityError:
        return False
    return True


def _merge_duplicate(row: models.Model, column: str, new: int) -> None:
    """Both records have such a row, as for one day. The kept row's blanks are filled from this."""
    meta = row._meta
    for constraint in meta.total_unique_constraints:
        columns = [meta.get_field(name).attname for name in constraint.fields]  # type: ignore[union-attr]
        key = {name: getattr(row, name) for name in columns} | {column: new}
        if column in columns and (duplicate := type(row)._default_manager.filter(**key).first()):
            for field in meta.concrete_fields:
                value = getattr(duplicate, field.attname)
                if value is None or value is False or value == "":
                    setattr(duplicate, field.attname, getattr(row, field.attname))
            duplicate.save()
