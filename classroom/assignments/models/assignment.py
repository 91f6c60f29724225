import secrets
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from typing import Self, cast

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from classroom.people.models import Class, Stay, Student
from games.engine.game import SkillGame, Strength
from games.engine.registry import GAMES
from games.engine.rival import MATCHED
from games.engine.skills import Practice
from games.tables.direction import isolate_name
from games.tables.locks import lock_row
from games.tables.models.session import STRENGTHS, GameSession, Seat, game_choices
from games.tables.options import complete_options, practice_in, takes_focus

from ..presets import PRESETS, Preset


def new_shuffle_seed() -> str:
    return secrets.token_hex(16)


def _work() -> models.QuerySet[Seat]:
    """Seats that have a score, or may yet get one."""
    unfinished = GameSession.objects.filter(pk=models.OuterRef("table"), finished_at=None)
    return Seat.objects.filter(models.Q(score__isnull=False) | models.Exists(unfinished))


def _rulings() -> "models.QuerySet[Adjustment]":
    return Adjustment.objects.filter(models.Q(score__isnull=False) | models.Q(excused=True))


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def given_to(self, student: Student) -> Self:
        chosen = models.Q(pk__in=student.chosen_for.values("pk"))
        return self.filter(
            models.Q(whole_class=True) | chosen, school_class=student.school_class_id
        )

    def opened(self) -> Self:
        """With those that have work on them, which a later opening time must not hide."""
        played = Seat.objects.filter(assignment=models.OuterRef("pk"))
        graded = Adjustment.objects.filter(assignment=models.OuterRef("pk"), score__isnull=False)
        has_work = models.Exists(played) | models.Exists(graded)
        return self.filter(models.Q(opens_at__lte=timezone.now()) | has_work)

    def worked_on_by(self, students: Iterable[Student]) -> Self:
        """Those on which one of these children has a game, an override or an excuse."""
        ids = [student.pk for student in students]
        played = _work().filter(player__in=ids, is_daily=False).values("assignment")
        adjusted = _rulings().filter(student__in=ids).values("assignment")
        return self.filter(pk__among=played.union(adjusted, all=True))

    def children_with_work(self) -> models.QuerySet[Student]:
        """The converse of `worked_on_by`, whatever class they are in now."""
        played = _work().filter(assignment__in=self).values("player")
        adjusted = _rulings().filter(assignment__in=self).values("student")
        return Student.objects.filter(models.Q(pk__in=played) | models.Q(pk__in=adjusted))


@isolate_name
class Assignment(models.Model):
    MOST_GAMES = 20
    # What is to be played, as against when and by whom.
    TERMS = (
        "title",
        "preset",
        "game",
        "options",
        "seats",
        "opponents",
        "computer_strength",
        "games_required",
    )

    class Opponents(models.TextChoices):
        COMPUTER = "computer", _("Against the computer")
        CLASSMATES = "classmates", _("With classmates")
        CHOICE = "choice", _("The child’s choice")

    school_class = models.ForeignKey(
        Class, verbose_name=_("class"), on_delete=models.CASCADE, related_name="assignments"
    )
    title = models.CharField(_("title"), max_length=100)
    preset = models.CharField(max_length=40, blank=True)
    game = models.CharField(_("game"), max_length=30, choices=game_choices)
    options = models.JSONField(default=dict, blank=True)
    seats = models.PositiveSmallIntegerField(_("players at a table"), default=2)
    opponents = models.CharField(
        _("who plays"), max_length=10, choices=Opponents, default=Opponents.COMPUTER
    )
    computer_strength = models.CharField(
        _("computer’s strength"), max_length=10, choices=STRENGTHS, default=Strength.EASY.value
    )
    # When set, every child's nth game against the computer is dealt from the same shuffle.
    shuffle_seed = models.CharField(max_length=64, blank=True)
    games_required = models.PositiveSmallIntegerField(_("games required"), default=1)
    whole_class = models.BooleanField(_("whole class"), default=True)
    students = models.ManyToManyField(Student, blank=True, related_name="chosen_for")
    opens_at = models.DateTimeField(_("opens"), default=timezone.now)
    due_at = models.DateTimeField(_("due"), null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # The original, also for a copy of a copy.
    copied_from = models.ForeignKey(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["opens_at", "pk"]
        constraints = [
            models.CheckConstraint(
                name="due_after_opening",
                condition=models.Q(due_at__gt=models.F("opens_at")),
                violation_error_message=_("The due date must come after the opening date."),
            ),
            models.CheckConstraint(
                name="at_least_one_game", condition=models.Q(games_required__gte=1)
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assignments:detail", args=[self.pk])

    @classmethod
    def for_game(cls, school_class: Class, game: str) -> Self:
        """An unsaved assignment on the usual terms: three games, due in a week."""
        return cls(
            school_class=school_class,
            game=game,
            seats=GAMES[game].seat_counts[0],
            games_required=3,
            due_at=cls.usual_due_at(school_class),
        )

    @staticmethod
    def usual_due_at(school_class: Class) -> datetime:
        next_week = timezone.localdate(timezone=school_class.zone) + timedelta(days=7)
        return datetime.combine(next_week, time(23, 59), school_class.zone)

    @classmethod
    def from_preset(cls, school_class: Class, preset: Preset) -> Self:
        assignment = cls.for_game(school_class, preset.game)
        assignment.title, assignment.preset = preset.title, preset.key
        assignment.options = complete_options(preset.game, dict(preset.options))
        if preset.skill:
            assignment.computer_strength = MATCHED
        return assignment

    @property
    def as_preset(self) -> Preset | None:
        return PRESETS.get(self.preset)

    @property
    def default_title(self) -> str:
        return self.as_preset.title if self.as_preset else self.get_game_display()

    @property
    def local_title(self) -> str:
        """The title in the reader's language, unless the teacher wrote their own."""
        if not self.as_preset or translation.get_language() == settings.LANGUAGE_CODE:
            return self.title
        with translation.override(settings.LANGUAGE_CODE):
            is_default = self.title == self.as_preset.title
        return self.as_preset.title if is_default else self.title

    @property
    def practice(self) -> Practice | None:
        return practice_in(self.game, self.options)

    @property
    def has_a_skill_for_each_seat(self) -> bool:
        has_skill = bool(self.options.get("skill"))
        return has_skill and cast(SkillGame, GAMES[self.game]).skill_for_each_seat

    @property
    def takes_own_facts(self) -> bool:
        return self.has_a_skill_for_each_seat and takes_focus(self.game, self.options["skill"])

    @property
    def own_facts(self) -> "models.QuerySet[Adjustment]":
        return self.adjustments.exclude(focus="")

    @property
    def has_been_played(self) -> bool:
        return self.played_seats.exists()

    def practice_for(self, player_id: int) -> Practice | None:
        """What one child is dealt for, with any focus facts of their own."""
        practice = self.practice
        if practice and self.takes_own_facts:
            own = self.adjustments.filter(student=player_id).values_list("focus", flat=True).first()
            return Practice(practice.skill, practice.step, own or practice.focus)
        return practice

    @property
    def allows_classmates(self) -> bool:
        return self.opponents != self.Opponents.COMPUTER

    @property
    def is_scheduled(self) -> bool:
        return self.opens_at > timezone.now()

    def ran_during(self, stays: Iterable[Stay]) -> bool:
        """Whether a child was in the class at some time before it closed or fell due."""
        end = min(filter(None, (self.closed_at, self.due_at)), default=None)
        # An assignment that was already past due when it was made is for whoever was there then.
        end = end and max(end, self.created_at)
        return any(stay.overlaps(self.created_at, end) for stay in stays)

    def is_of_an_earlier_year(self, student: Student) -> bool:
        """Whether it is another class's, from before this child last moved up."""
        if self.school_class_id == student.school_class_id or student.moved_up_at is None:
            return False
        return self.opens_at < student.moved_up_at

    def due_with(self, more_time: datetime | None) -> datetime | None:
        """One child's due time. More time never makes it earlier, nor sets one where none was."""
        return self.due_at and max(self.due_at, more_time or self.due_at)

    def copy_in(self, school_class: Class, due_at: datetime | None) -> "Assignment | None":
        """What that class already has of this: a copy that is still running, or one due then."""
        origin = self.copied_from_id or self.pk
        related = models.Q(pk=origin) | models.Q(copied_from=origin)
        running = related & ~models.Q(due_at__lte=timezone.now())
        same = models.Q(due_at=due_at, **{name: getattr(self, name) for name in self.TERMS})
        return school_class.assignments.filter(running | same, closed_at=None).first()

    def lock(self) -> None:
        """Until this transaction ends, nobody else starts, changes or deletes this assignment.

        Take it before any child's lock.
        """
        lock_row(self)

    def is_closed_to(self, student: Student) -> bool:
        if not self.closed_at:
            return False
        adjustment = self.adjustments.filter(student=student).first()
        return not (adjustment and adjustment.gives_time(timezone.now()))

    def set_closed_at(self, closed_at: datetime | None) -> None:
        self.closed_at = closed_at
        with transaction.atomic():
            self.save(update_fields=["closed_at"])
            self.announce()

    def announce(self) -> None:
        """Refresh the children's screens and the teacher's boards after a change."""
        self.school_class.touch()


class Adjustment(models.Model):
    """What the teacher has changed about one assignment for one child."""

    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="adjustments")
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="adjustments")
    due_at = models.DateTimeField(_("due for this child"), null=True, blank=True)
    excused = models.BooleanField(_("excused"), default=False)
    score = models.PositiveSmallIntegerField(_("override the score"), null=True, blank=True)
    comment = models.CharField(_("comment"), max_length=300, blank=True)
    focus = models.CharField(_("focus facts"), max_length=600, blank=True)
    # What was required when this child finished, if the teacher has asked for more since.
    games_required = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="one_adjustment_each"),
            models.CheckConstraint(name="override_up_to_100", condition=models.Q(score__lte=100)),
        ]

    def __str__(self) -> str:
        return f"{self.student}: {self.assignment}"

    def gives_time(self, now: datetime) -> bool:
        """More time keeps even a closed assignment open for this child."""
        return self.due_at is not None and now <= self.due_at
