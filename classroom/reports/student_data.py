"""Everything that the site holds on one child, as data for a file."""

import json
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model
from django.utils import timezone

from classroom.assignments.models import Adjustment, Assignment, ClassGame
from classroom.assignments.models.class_game import PURPOSES
from classroom.learning.models import Change, Day, Question, StoredRecord
from classroom.people.models import Class, Group, Link, Stay, Student, User
from classroom.practice.models import Goal
from classroom.practice.rewards.models import Prize
from classroom.years.models import Handover, Leaver
from games.tables.models import Answer, GameSession, Move, Seat, Turn
from games.tables.packing import answers_at, moves_at

# A name in the file, the model, and the lookup that leads from it to the child. A model that
# points at a child belongs here, and a test sees to that. No fields named means all of them.
SECTIONS: dict[str, tuple[type[Model], str, tuple[str, ...]]] = {
    "account": (User, "pk", ()),
    "student": (Student, "pk", ()),
    "class": (Class, "students", ("id", "name", "time_zone", "language")),
    "former_classes": (Class, "former_students", ("id", "name")),
    "periods_in_former_classes": (Stay, "student", ()),
    "offers_to_another_teacher": (Handover, "students", ("id", "school_class", "declined")),
    "leaver": (Leaver, "student", ()),
    "family_link": (Link, "student", ("id", "issued_at", "ends_at")),
    "specialists": (User, "teacher__supported", ("display_name",)),
    "groups": (Group, "students", ("id", "name")),
    "assignments_chosen_for": (Assignment, "students", ("id", "title", "opens_at", "due_at")),
    "adjustments": (Adjustment, "student", ()),
    # A table's state and seed hold other children's play, and cards that are still hidden.
    "tables": (
        GameSession,
        "seats__player",
        ("id", "game", "options", "status", "created_at", "finished_at"),
    ),
    "table_purposes": (
        ClassGame,
        "table__seats__player",
        ("table_id", "school_class_id", "purpose", "talk_id"),
    ),
    "seats": (Seat, "player", ()),
    "moves": (Move, "seat__player", ()),
    "turns": (Turn, "seat__player", ()),
    "answers": (Answer, "seat__player", ()),
    "practice_days": (Day, "student", ()),
    "practice_goals": (Goal, "student", ("week__school_class", "week__first_day", "days")),
    "practice_questions": (Question, "student", ()),
    "practice_changes": (Change, "student", ()),
    "practice_summary": (StoredRecord, "student", ()),
    "prizes": (Prize, "student", ()),
    # An activity's `Purpose`, or an integration's `AppConfig`, lists its own in `student_data`.
    **{
        name: section
        for owner in (*PURPOSES.values(), *apps.get_app_configs())
        for name, section in getattr(owner, "student_data", {}).items()
    },
    "assignments_played": (Assignment, "played_seats__player", ("id", "title", "due_at")),
}

# The file is made to be handed on, and must not let its reader sign in as the child.
_SECRETS = ("password", "pictures", "passphrase", "badge")
_MAY_BE_PACKED: dict[type[Model], Callable[..., Iterable[Model]]] = {
    Move: moves_at,
    Answer: answers_at,
}
_OF_A_SEAT = ("skill", "step", "focus")


class _Encoder(DjangoJSONEncoder):
    def default(self, value: object) -> Any:
        return str(value) if isinstance(value, Fraction) else super().default(value)


def as_json(student: Student) -> str:
    return json.dumps(everything_on(student), cls=_Encoder, ensure_ascii=False, indent=1)


def everything_on(student: Student) -> dict[str, Any]:
    data: dict[str, Any] = {"made_at": timezone.now(), "held_but_left_out": _SECRETS}
    for name, (model, lookup, fields) in SECTIONS.items():
        every = (field.attname for field in model._meta.concrete_fields)
        fields = fields or tuple(field for field in every if field not in _SECRETS)
        if read := _MAY_BE_PACKED.get(model):
            rows = read(student.user.seats.order_by("pk"))
            data[name] = [
                {field: getattr(row, field) for field in fields if field != "id"} for row in rows
            ]
            continue
        mine = model._default_manager.filter(**{lookup: student.pk}).values("pk")
        data[name] = list(model._default_manager.filter(pk__in=mine).order_by("pk").values(*fields))

    # A shared table's skill may be a classmate's. The child's own is their seat's.
    for row in data["tables"]:
        row["options"] = {k: v for k, v in row["options"].items() if k not in _OF_A_SEAT}
    return data
