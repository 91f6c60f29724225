import hashlib
import math
from datetime import datetime, timedelta
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from games import live
from games.tables import presence
from games.tables.direction import Isolated, isolate_name
from games.tables.models import GameSession, Seat

from ..credentials import PICTURES, letters_and_digits, new_passphrase, new_pictures, new_token
from ..names import fold, with_number
from .accounts import Teacher, User
from .classes import Class

_MISSES_PER_LOCK = 5
_FIRST_LOCK = timedelta(minutes=1)
_MOST_DOUBLINGS = 4


def student_topic(student_id: int) -> str:
    """News for one child: being unlocked, or one of their games coming to an end."""
    return f"child:{student_id}"


def minutes_until(moment: datetime | None) -> int:
    """Rounded up, and 0 if it has passed or there is none."""
    return max(math.ceil((moment - timezone.now()) / timedelta(minutes=1)), 0) if moment else 0


def alias(field: str, value: str) -> str:
    """A digest by which a name or an identifier can be recognized, but not read back."""
    plain = fold(value) if field == "name" else value.casefold()
    return hashlib.sha256(f"{field}:{plain}".encode()).hexdigest()[:16]


class StudentQuerySet(models.QuerySet["Student"]):
    def signed_in(self) -> Self:
        return self.filter(signed_in_until__gt=timezone.now())

    def supported_by(self, specialist: Teacher) -> Self:
        return self.filter(specialists=specialist, school_class__archived_at=None)

    def by_short_name(self) -> list["Student"]:
        """Sorted here, since the databases do not ignore case and accents."""
        students = self.select_related("user")
        return sorted(students, key=lambda student: fold(student.user.display_name))

    def call_in_answers(self) -> None:
        """Before these children are stopped or signed out. See `presence.call_in_answers`."""
        presence.call_in_answers(Seat.objects.filter(player__in=self.signed_in().values("pk")))

    def sign_out(self) -> None:
        """End these children's sign-ins on every device."""
        self.update(sign_outs=models.F("sign_outs") + 1, signed_in_until=None)
        presence.leave(list(self.values_list("pk", flat=True)))


@isolate_name
class Student(models.Model):
    user = models.OneToOneField(User, primary_key=True, on_delete=models.CASCADE)
    school_class = models.ForeignKey(
        Class, verbose_name=_("class"), on_delete=models.CASCADE, related_name="students"
    )
    # When they came into this class. Empty for those who came before this was recorded.
    joined_at = models.DateTimeField(null=True, blank=True)
    # When they last moved up into a new school year. Earlier work stays out of the new gradebook.
    moved_up_at = models.DateTimeField(null=True, blank=True)
    former_classes: "models.ManyToManyField[Class, Stay]" = models.ManyToManyField(
        Class, through="Stay", related_name="former_students"
    )
    given_name = models.CharField(_("given name"), max_length=100)
    family_name = models.CharField(_("family name"), max_length=100, blank=True)
    # Counts from 1 among classmates of the very same name, and is otherwise 0.
    namesake = models.PositiveSmallIntegerField(default=0)
    # Blank follows the class.
    language = models.CharField(_("language"), max_length=10, blank=True)

    # Kept only so that grade exports match the school's own records.
    canvas_id = models.CharField(_("Canvas ID"), max_length=100, blank=True)
    sis_id = models.CharField(_("school ID"), max_length=100, blank=True)
    login = models.CharField(_("school login"), max_length=254, blank=True)
    email = models.CharField(_("school email"), max_length=254, blank=True)
    section = models.CharField(_("section"), max_length=254, blank=True)
    # Other names and identifiers that lists have had for them, as made by `alias`.
    aliases = models.JSONField(default=list, blank=True)

    # Not hashed, because a teacher must be able to print a lost card again.
    pictures = models.CharField(max_length=40, default=new_pictures)
    passphrase = models.CharField(max_length=60, default=new_passphrase)
    badge = models.CharField(max_length=22, unique=True, default=new_token)
    misses = models.PositiveIntegerField(default=0)
    locked_until = models.DateTimeField(null=True, blank=True)

    # Part of the session's auth hash, so raising it ends every sign-in.
    sign_outs = models.PositiveIntegerField(default=0)
    signed_in_until = models.DateTimeField(null=True, blank=True)
    # The table that the teacher has sent this child to, until the child's screen gets there.
    called_to = models.ForeignKey(
        GameSession, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    # Supports, which follow the child from class to class.
    read_aloud = models.BooleanField("read prompts aloud", default=False)
    minutes = models.PositiveSmallIntegerField(
        "minutes a day",
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(30)],
    )
    sees_pictures = models.BooleanField("pictures always on", default=False)
    has_calm_pages = models.BooleanField("larger and calmer pages", default=False)
    # Teachers who may see, steer and check this child, and nobody else in the class.
    specialists = models.ManyToManyField(Teacher, blank=True, related_name="supported")

    # Which of their prizes they use. Kept here, where every page has them without a query.
    opponent = models.CharField(max_length=20, blank=True)
    card_back = models.CharField(max_length=20, blank=True)
    felt = models.CharField(max_length=20, blank=True)

    objects = StudentQuerySet.as_manager()

    class Meta:
        ordering = ["given_name", "family_name", "pk"]

    def __str__(self) -> str:
        return with_number(self.name, self.namesake)

    @property
    def name(self) -> str:
        return Isolated(f"{self.given_name} {self.family_name}".strip())

    def add_alias(self, field: str, value: str) -> None:
        if value and not self.has_alias(field, value):
            self.aliases = [*self.aliases, alias(field, value)]

    def has_alias(self, field: str, value: str) -> bool:
        return alias(field, value) in self.aliases

    @property
    def stays(self) -> list["Stay"]:
        """Oldest first. The last is the present one, which has no row. Prefetch `past_stays`."""
        return [*self.past_stays.all(), self.present_stay()]

    def present_stay(self) -> "Stay":
        return Stay(
            student=self,
            school_class_id=self.school_class_id,
            joined_at=self.joined_at,
            moved_up_at=self.moved_up_at,
        )

    def stays_in(self, class_id: int) -> list["Stay"]:
        return [stay for stay in self.stays if stay.school_class_id == class_id]

    def year_in(self, class_id: int) -> "Stay | None":
        """Their stay in this class, if they are in it still or finished a year there."""
        if class_id == self.school_class_id:
            return self.present_stay()
        stays = self.stays_in(class_id)
        return stays[-1] if stays and stays[-1].ended_year else None

    @property
    def site_language(self) -> str:
        return self.language or self.school_class.language

    @property
    def named_pictures(self) -> list[tuple[str, str]]:
        return [(key, str(PICTURES[key])) for key in self.pictures.split()]

    @property
    def is_signed_in(self) -> bool:
        return self.signed_in_until is not None and self.signed_in_until > timezone.now()

    @property
    def is_locked(self) -> bool:
        return self.minutes_locked > 0

    @property
    def minutes_locked(self) -> int:
        return minutes_until(self.locked_until)

    @transaction.atomic
    def try_secret(self, guess: str, *, despite_lock: bool = False) -> bool:
        """Whether this guess lets the child in. Every fifth miss locks them for twice as long."""
        # Holding the row makes parallel guesses take turns.
        self.refresh_from_db(
            fields=["pictures", "passphrase", "misses", "locked_until"],
            from_queryset=Student.objects.select_for_update(),
        )
        if self.is_locked and not despite_lock:
            return False
        secret = self.pictures if self.school_class.uses_pictures else self.passphrase
        if constant_time_compare(letters_and_digits(guess), letters_and_digits(secret)):
            return True
        self.misses += 1
        locks, since_last_lock = divmod(self.misses, _MISSES_PER_LOCK)
        if not since_last_lock:
            self.locked_until = timezone.now() + _FIRST_LOCK * 2 ** min(locks - 1, _MOST_DOUBLINGS)
            live.touch(self.school_class.activity_topic)
        self.save(update_fields=["misses", "locked_until"])
        return False

    def unlock(self) -> None:
        self.misses, self.locked_until = 0, None
        self.save(update_fields=["misses", "locked_until"])
        live.touch(student_topic(self.pk), self.school_class.activity_topic)


class Stay(models.Model):
    """A period that a child spent in a class. It is saved when they leave."""

    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="past_stays")
    school_class = models.ForeignKey(Class, on_delete=models.CASCADE, related_name="stays")
    # Copies of the student's fields, as they stood when the stay ended.
    joined_at = models.DateTimeField(null=True, blank=True)
    moved_up_at = models.DateTimeField(null=True, blank=True)
    left_at = models.DateTimeField(null=True)
    # They left because the class's year was over.
    ended_year = models.BooleanField(default=False)

    class Meta:
        ordering = ["left_at", "pk"]
        constraints = [
            models.CheckConstraint(
                name="only_past_stays_are_saved", condition=models.Q(left_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"{self.student} in {self.school_class}"

    def overlaps(self, start: datetime, end: datetime | None) -> bool:
        """With no `end`, the time goes on from `start`."""
        came_in_time = self.joined_at is None or end is None or self.joined_at <= end
        return came_in_time and (self.left_at is None or self.left_at >= start)

    def year_includes(self, moment: datetime) -> bool:
        """Whether it is in the same school year, and not after the child had left."""
        is_this_year = self.moved_up_at is None or self.moved_up_at <= moment
        return is_this_year and (self.left_at is None or moment < self.left_at)
