"""All that is believed about one child: their evidence, taken in one piece at a time."""

from datetime import date, datetime
from statistics import median

from msgspec import Struct, field

from games.engine.skills import STEPS, Fact

from .course import FACTS, skill_shown
from .evidence import Began, Evidence, Played, Replied, Ruled, Ruling, Try
from .memory import FactState, Memory, Pace
from .place import Arrival, Cause, Place
from .placement import Placement

# Raise this with any change to what is made of the evidence, and every cache is rebuilt.
VERSION = 3
# Its turns are dealt to measure, so only they can move a child.
MEASURED_GAME = "quad"

_QUICK = 6  # seconds, which include loading the page and tapping the answer in
_HESITANT, _SLOW = 1.25, 1.6  # times the child's usual
_AWAY = 60  # An answer that took longer was interrupted, and has no speed.
_HASTY = 2
_MOST_FOR_A_CARD = 20
_MOST_FOR_AN_ANSWER, _MOST_FOR_A_TURN = 45, 180
_LATELY = 10
_FEWEST_RIGHT_LATELY = 3


class Tally(Struct):
    """One day's practice."""

    day: date
    grade: int
    goal: int  # in seconds, as are the next two
    worked: float = 0
    spent: float = 0  # with random tapping and passes
    answers: int = 0
    right: int = 0
    games: int = 0
    cards: int = 0  # since the last turn
    last_facts: list[str] = []
    last_turns: list[float] = []
    mended: list[str] = []  # facts that were weak or new, and went well
    fluent: list[str] = []  # facts that became fluent
    # Where the child was when they began or were placed, and then after their last answer.
    first_position: float | None = None
    skill: str = ""
    step: int = 1
    position: float = 0
    facts_seen: int = 0
    facts_fluent: int = 0

    @property
    def done(self) -> bool:
        return self.worked >= self.goal


class Knowledge(Struct):
    place: Place = field(default_factory=Place)
    placement: Placement = field(default_factory=Placement)
    placed_on: date | None = None
    placed_at: float = 0  # a position
    timed: bool = True
    facts: dict[str, Memory] = {}
    today: Tally | None = None  # or the last day of practice
    days: int = 0
    games: int = 0
    turns: dict[str, int] = {}  # by skill
    last_played: dict[str, int] = {}  # by skill, as a count of `games`
    furthest: float = 0
    furthest_day: int = 0
    lately: list[bool] = []  # the last first tries that were not given away
    card_seconds: list[float] = []  # of the last right answers
    turn_seconds: float = 40
    last_at: datetime | None = None

    @property
    def is_guessing(self) -> bool:
        return len(self.lately) == _LATELY and sum(self.lately) < _FEWEST_RIGHT_LATELY

    def state_of(self, fact: str) -> FactState:
        memory = self.facts.get(fact)
        return memory.state(timed=self.timed) if memory else FactState.UNSEEN

    def take_in(self, evidence: Evidence) -> None:
        match evidence:
            case Began():
                self.days += 1
                self.today = Tally(evidence.day, evidence.grade, 60 * evidence.minutes)
            case Ruled():
                self._obey(evidence)
            case Replied():
                self._note_reply(evidence)
            case Played():
                self._note_turn(evidence)
        self.last_at = evidence.at
        if self.place.arrival and self.placed_on is None:
            self.placed_on, self.placed_at = self.place.arrival.day, self.place.position
        if self.place.position > self.furthest:
            self.furthest, self.furthest_day = self.place.position, self.days
        if self.today and _is_practice(evidence):
            self._sum_up(self.today)

    def _obey(self, ruled: Ruled) -> None:
        if ruled.ruling in (Ruling.TIMED, Ruling.UNTIMED):
            self.timed = ruled.ruling is Ruling.TIMED
            return
        self.place.obey(ruled)
        self.placement = Placement() if ruled.ruling is Ruling.PLACE_AGAIN else self.placement
        self.furthest, self.furthest_day = self.place.position, self.days

    def _note_reply(self, reply: Replied) -> None:
        today = self.today
        if today is None:
            return
        if reply.fact:
            self._note_card(reply, today)
        elif not self.place.skill:
            self._note_placing(reply, today)
        seconds = min(reply.seconds, _MOST_FOR_A_CARD)
        today.spent += seconds
        # A miss is work too, from a child who is mostly right.
        trying = reply.seconds >= _HASTY and self._right_lately() > 0.5
        if (reply.correct or trying) and not self.is_guessing:
            today.worked += seconds

    def _right_lately(self) -> float:
        return sum(self.lately) / _LATELY

    def _note_placing(self, reply: Replied, today: Tally) -> None:
        replies = self.placement.replies
        replies.append((reply.skill, reply.correct))
        if skill := self.placement.result(today.grade):
            share = sum(correct for _skill, correct in replies) / len(replies)
            self.place.go(skill, STEPS[0], Arrival(Cause.PLACED, today.day, share, len(replies)))
            self.furthest_day = self.days

    def _pace_of(self, seconds: float) -> Pace:
        usual = median(self.card_seconds or [_QUICK])
        # A right answer amid guesses is luck.
        if self.is_guessing or (self.timed and max(_QUICK, _SLOW * usual) < seconds < _AWAY):
            return Pace.SLOW
        if seconds > _QUICK:
            return Pace.STEADY
        return Pace.HESITANT if seconds > _HESITANT * usual else Pace.QUICK

    def _note_card(self, reply: Replied, today: Tally) -> None:
        before = self.state_of(reply.fact)
        memory = self.facts.setdefault(reply.fact, Memory())
        is_new = not memory.checked
        memory.note_card(self.days, self._pace_of(reply.seconds), correct=reply.correct)
        after = self.state_of(reply.fact)
        if after is not before:
            if after is FactState.FLUENT and before is FactState.KNOWN and not is_new:
                today.fluent.append(reply.fact)
            elif before is FactState.WEAK and reply.fact not in today.mended:
                today.mended.append(reply.fact)
        if reply.correct and reply.seconds < _AWAY:
            self.card_seconds = [*self.card_seconds, round(reply.seconds, 1)][-2 * _LATELY :]
        self.lately = [*self.lately, reply.correct][-_LATELY:]
        today.last_facts = [*today.last_facts, reply.fact][-3:]
        today.cards += 1
        today.answers += 1
        today.right += reply.correct

    def _note_turn(self, turn: Played) -> None:
        telling, place = turn.telling, self.place
        for answer in telling:
            self._note_try(answer)
        if turn.skill:
            self.turns[turn.skill] = self.turns.get(turn.skill, 0) + 1
            self.last_played[turn.skill] = self.games
        if turn.in_practice and self.today:
            self.lately = [*self.lately, *(answer.correct for answer in telling)][-_LATELY:]
            self._count_turn(turn, self.today)
        own = turn.skill and turn.skill == place.skill and turn.step == place.step
        if own and turn.game == MEASURED_GAME:
            place.note_turn(turn.success, self._day_of(turn))

    def _day_of(self, turn: Played) -> date:
        return self.today.day if turn.in_practice and self.today else turn.at.date()

    def _note_try(self, answer: Try) -> None:
        if answer.left is None or answer.operation is None or answer.right is None:
            return
        fact = Fact.of(answer.left, answer.operation, answer.right)
        if fact in FACTS:
            memory = self.facts.setdefault(str(fact), Memory())
            memory.note_step(self.days, correct=answer.correct)
        if self.placed_on is None:
            skill = skill_shown(answer.left, answer.operation, answer.right, answer.expected)
            if skill:
                self.placement.note_earlier(skill, correct=answer.correct)

    def _count_turn(self, turn: Played, today: Tally) -> None:
        passed = (turn.at - (self.last_at or turn.at)).total_seconds()
        seconds = min(passed, _MOST_FOR_AN_ANSWER * (len(turn.tries) + 1), _MOST_FOR_A_TURN)
        firsts = [answer.correct for answer in turn.tries if answer.attempt == 1]
        today.spent += seconds
        today.answers += len(firsts)
        today.right += sum(firsts)
        today.cards = 0
        today.games += turn.number == 1
        self.games += turn.number == 1
        is_work = turn.is_work and not self.is_guessing
        success = turn.success if turn.game == MEASURED_GAME else float(is_work)
        today.last_turns = [*today.last_turns, success][-4:]
        if is_work:
            today.worked += seconds
            self.turn_seconds += (seconds - self.turn_seconds) / 5

    def _sum_up(self, today: Tally) -> None:
        place = self.place
        today.skill, today.step, today.position = place.skill, place.step, place.position
        if today.first_position is None and place.skill:
            today.first_position = place.position
        today.facts_seen = len(self.facts)
        today.facts_fluent = sum(
            memory.state(timed=self.timed) is FactState.FLUENT for memory in self.facts.values()
        )


def _is_practice(evidence: Evidence) -> bool:
    return evidence.in_practice if isinstance(evidence, Played) else not isinstance(evidence, Ruled)
