"""One child's part in a rally: their side, their hands, their points and their votes."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from classroom.assignments import opening
from classroom.learning import storing
from classroom.learning.choosing import Focus
from classroom.learning.evidence import Began
from classroom.learning.models import Day
from classroom.people.models import Student
from classroom.practice import session
from classroom.practice.games import QUICK_GAMES, deal_for
from classroom.practice.models import grade_to_practice
from games.engine.rival import MATCHED
from games.tables.host import Unavailable
from games.tables.models import Answer, GameSession

from .models import LONGEST_TRY, PURPOSE, Player, Rally
from .timetable import Phase


def player_of(student: Student, *, locked: bool = False) -> Player | None:
    players = Player.objects.filter(rally=student.school_class_id, student=student)
    if locked:
        players = players.select_for_update(of=["self"], no_key=True)
    return next(iter(players.select_related("rally")), None)


def deal_in(student: Student, game: str = "") -> GameSession:
    """Resume the child's hand, or deal the next. A latecomer joins the smaller side."""
    school_class = student.school_class
    rally = Rally.objects.filter(pk=school_class.pk).first()
    if rally is None or not rally.is_running:
        raise Unavailable(_("That game is not open now."))
    if school_class.paused:
        raise Unavailable(_("Games are paused. Look at your teacher."))
    if player_of(student) is None:
        sizes = Counter(rally.players.values_list("side", flat=True))
        side = int(rally.in_teams and sizes[1] < sizes[0])
        joining = {"side": side, "tried_at": rally.moment.played}
        rally.players.get_or_create(student=student, defaults=joining)

    plan, day = session.plan_for(student), Day.objects.under_way(student)
    if plan and not day:
        day = session.begin_day(student, plan)
    record = storing.record_of(student)
    if not day:  # Practice is off, so no day is stored. The hand must still suit the grade.
        record.take_in(Began(school_class.today, grade_to_practice(school_class)))
    game = game if game in QUICK_GAMES else QUICK_GAMES[0]
    seats = opening.seats_for([student.user], 2, MATCHED)
    focus = plan.focus_on(school_class.today) if plan else Focus()
    options = deal_for(seats[0], game, record, focus, Random(), teaches=False)
    return opening.sit_down(student.user, opening.Plan(school_class, PURPOSE, game, options, seats))


def earn(student: Student, answers: Sequence[Answer]) -> None:
    tries = [one.correct for one in answers if one.attempt == 1 and not one.given_away]
    player = player_of(student, locked=True) if tries else None
    if player is None or not player.rally.has_dealt(answers[0].seat.table):
        return
    if not (moment := player.rally.moment).is_decided:
        player.earn(tries, moment.played, _weight(player, moment.played))
        player.save(update_fields=["points", "right", "tried_for", "tried_at", "lately"])


def _weight(player: Player, played: float) -> float:
    """What makes up for one team having fewer children at play than the other."""
    if not player.rally.in_teams:
        return 1
    at_play = Q(tried_at__gte=played - LONGEST_TRY) | Q(pk=player.pk)
    sizes = Counter(player.rally.players.filter(at_play).values_list("side", flat=True))
    return sizes.total() / len(sizes) / sizes[player.side]


@transaction.atomic
def vote(student: Student, number: int, call: str) -> None:
    """It can be changed until that round's card is turned, and is ignored after."""
    player = player_of(student, locked=True)
    if player and player.rally.moment[:2] == (Phase.VOTE, number):
        player.calls = player.calls[: number - 1] + call + player.calls[number:]
        player.save(update_fields=["calls"])
