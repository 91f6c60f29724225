"""One child's part in a rally: their side, their hands, their points and their votes."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from classroom.assignments import opening
from classroom.learning import storing
from classroom.learning.choosing import Focus
from classroom.learning.evidence import Began
from classroom.learning.models import Day
from classroom.people.models import Class, Student
from classroom.practice import session
from classroom.practice.games import QUICK_GAMES, deal_for
from classroom.practice.models import grade_to_practice
from games.engine.rival import MATCHED
from games.tables.host import Unavailable
from games.tables.models import Answer, GameSession
from games.tables.prepared import Lookup

from .models import LONGEST_TRY, PURPOSE, Player, Rally
from .timetable import Phase


def running_in(school_class: Class) -> Rally | None:
    rally = Rally.objects.filter(pk=school_class.pk).first()
    return rally if rally and rally.is_running else None


def player_of(student: Student) -> Player | None:
    """Every move asks. A child who has changed class may have been in two classes' rallies."""
    theirs = _players.all(student.pk)
    return next((one for one in theirs if one.rally_id == student.school_class_id), None)


@Lookup
def _players(student_id: int) -> QuerySet[Player]:
    return Player.objects.select_related("rally").filter(student=student_id)


def deal_in(student: Student, game: str = "") -> GameSession:
    """Resume the child's hand, or deal the next. A latecomer joins the smaller side."""
    school_class = student.school_class
    if (rally := running_in(school_class)) is None:
        raise Unavailable(_("That game is not open now."))
    opening.check_not_paused(student)
    if player_of(student) is None:
        sizes = Counter(rally.players.values_list("side", flat=True))
        side = int(rally.in_teams and sizes[1] < sizes[0])
        joining = {"side": side, "tried_at": rally.moment.played}
        rally.players.get_or_create(student=student, defaults=joining)

    plan, day = session.plan_for(student), Day.under_way(student)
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
    """A child has one open hand in a rally, so its table's lock also guards their points."""
    first_tries = [answer for answer in answers if answer.attempt == 1]
    player = player_of(student) if first_tries else None
    if player is None or not player.rally.has_dealt(answers[0].seat.table):
        return
    if not (moment := player.rally.moment).is_decided:
        player.right += sum(answer.correct for answer in first_tries)
        if own := [answer.correct for answer in first_tries if not answer.given_away]:
            player.earn(own, moment.played, _weight(player, moment.played))
        player.save(update_fields=["points", "right", "tried_for", "tried_at", "lately"])


def _weight(player: Player, played: float) -> float:
    """What makes up for one team having fewer children at play than the other."""
    if not player.rally.in_teams:
        return 1
    at_play = Q(tried_at__gte=played - LONGEST_TRY) | Q(pk=player.pk)
    sizes = Counter(player.rally.players.filter(at_play).values_list("side", flat=True))
    return sizes.total() / len(sizes) / sizes[player.side]


def vote(student: Student, number: int, call: str) -> None:
    """It can be changed until that round's card is turned, and is ignored after."""
    player = player_of(student)
    if player and player.rally.moment[:2] == (Phase.VOTE, number):
        player.calls = player.calls[: number - 1] + call + player.calls[number:]
        player.save(update_fields=["calls"])
