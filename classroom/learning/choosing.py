"""What comes next in a child's day: a two-card question, a game, or the end."""

from math import ceil
from random import Random

from msgspec import Struct
from msgspec.structs import asdict

from games.engine.arithmetic import Operation, Value
from games.engine.expressions import Join, write_expression
from games.engine.skills import BEFORE_READING, SKILLS, STEPS, Fact, Practice, puzzles, write_focus

from .course import FACTS, ORDER, rank
from .knowledge import MEASURED_GAME, Knowledge, Tally
from .memory import Memory

_OTHER_GAME = "beat-the-dealer"
_WARM_UP, _LONGEST_WARM_UP = 12, 36  # cards; the longer while some facts are unchecked
_WARM_UP_SHARE = 0.35  # of the day, at most
_CARDS_BETWEEN_GAMES = 4
_WEAK_AT_ONCE = 6
_CARDS_OF_A_FACT = 4  # in a day
_TURNS, _FEWEST_TURNS, _MOST_TURNS = 4, 2, 5
# Of every five games, one is for a focus and one for an earlier skill.
_ROUND, _FOCUS_GAME, _REVIEW_GAME = 5, 1, 3
_SKILLS_REVIEWED = 4
_FOCUS_REACH = 2  # skills beyond the child's own
_UNSEEN = Memory()

# Each with its name and the rank of its skill. Those most often hard come first.
_FACTS = [
    (fact, str(fact), rank(FACTS[fact]))
    for fact in sorted(FACTS, key=lambda fact: (rank(FACTS[fact]), fact.low), reverse=True)
]


class Focus(Struct, frozen=True):
    """What the teacher wants practiced this week."""

    skill: str = ""
    facts: tuple[Fact, ...] = ()


class Ask(Struct, frozen=True):
    skill: str
    text: str  # such as "7 × 8"
    expected: Value
    fact: str = ""  # its name, or empty in placement


class Game(Struct, frozen=True):
    game: str
    practice: Practice
    turns: int

    @property
    def options(self) -> dict[str, object]:
        length = "turns" if self.game == MEASURED_GAME else "rounds"
        return {**asdict(self.practice), length: self.turns}


def next_up(
    knowledge: Knowledge, focus: Focus, rng: Random, *, more: bool = False
) -> Ask | Game | None:
    """None once the day is over, unless the child wants `more`."""
    today = knowledge.today
    assert today, "the day has begun"
    if is_over(today) and not more:
        return None
    if not knowledge.place.skill:
        return _placing_question(knowledge.placement.next_skill(today.grade), rng)
    if fact := _next_fact(knowledge, today, focus):
        return _fact_question(fact, knowledge.place.skill, rng)
    return next_game(knowledge, focus)


def is_over(today: Tally) -> bool:
    """A child whose time has not been real work is let go too, at twice the goal."""
    return today.done or today.spent >= 2 * today.goal


def next_game(knowledge: Knowledge, focus: Focus) -> Game:
    place, turns = knowledge.place, turns_left(knowledge)
    slot = knowledge.games % _ROUND
    if slot == _FOCUS_GAME and (practice := _focus_practice(knowledge, focus)):
        return Game(MEASURED_GAME, practice, turns)
    if slot == _REVIEW_GAME and (own := rank(place.skill)) and not place.pinned:
        # The skills just passed take turns, and now and then the stalest of all has one.
        far = knowledge.games // _ROUND % 3 == 2
        earlier = ORDER[0 if far else max(own - _SKILLS_REVIEWED, 0) : own]
        skill = min(reversed(earlier), key=lambda key: knowledge.last_played.get(key, -1))
        other = place.skill not in BEFORE_READING and knowledge.games // _ROUND % 2
        return Game(_OTHER_GAME if other else MEASURED_GAME, Practice(skill), turns)
    return Game(MEASURED_GAME, Practice(place.skill, place.step), turns)


def turns_left(knowledge: Knowledge) -> int:
    """A game is cut to the child's pace, so that the day ends with a game and not inside one."""
    today = knowledge.today
    if today is None or today.done:
        return _TURNS
    turns = ceil((today.goal - today.worked) / max(knowledge.turn_seconds, 1))
    return _TURNS if turns > _MOST_TURNS else max(turns, _FEWEST_TURNS)


def weak_facts(knowledge: Knowledge) -> list[Fact]:
    """Those of the child's skills so far, the weakest first."""
    owed = {fact: memory.owed for fact, _name, memory in _in_reach(knowledge) if memory.owed}
    return sorted(owed, key=lambda fact: -owed[fact])


def _in_reach(knowledge: Knowledge) -> list[tuple[Fact, str, Memory]]:
    own = rank(knowledge.place.skill or ORDER[-1])
    facts = knowledge.facts
    return [(fact, name, facts.get(name, _UNSEEN)) for fact, name, at in _FACTS if at <= own]


def _next_fact(knowledge: Knowledge, today: Tally, focus: Focus) -> Fact | None:
    if today.games and today.cards >= _CARDS_BETWEEN_GAMES:
        return None
    day = knowledge.days
    free = {
        fact: memory
        for fact, name, memory in _in_reach(knowledge)
        if name not in today.last_facts[-2:] and memory.cards_on(day) < _CARDS_OF_A_FACT
    }
    # The weakest few are worked on. Any other comes back once a day, so that a slip is made good.
    weak = [
        fact
        for place, fact in enumerate(weak_facts(knowledge))
        if fact in free and (place < _WEAK_AT_ONCE or not free[fact].cards_on(day))
    ]
    weak.sort(key=lambda fact: free[fact].cards_on(day))
    if today.games:
        return weak[0] if weak else None

    sound = [fact for fact, memory in free.items() if not memory.owed and memory.card_day < day]
    new = sorted((f for f in sound if not free[f].checked), key=lambda f: free[f].card_day > 0)
    length = _LONGEST_WARM_UP if new else _WARM_UP
    if today.cards >= length or (today.cards >= 4 and today.spent >= _WARM_UP_SHARE * today.goal):
        return None
    sound.sort(key=lambda fact: (fact not in focus.facts, free[fact].due))
    if knowledge.lately[-2:] == [False, False] or not today.cards:
        # The day opens, and two misses are followed, with something that the child can do.
        return next((fact for fact in sound if free[fact].good_days), sound[-1] if sound else None)
    if weak and today.cards % (5 if new else 2) == 1:
        return weak[0]
    return next(iter(new or sound or weak), None)


def _focus_practice(knowledge: Knowledge, focus: Focus) -> Practice | None:
    place = knowledge.place
    own = rank(place.skill)
    if focus.skill and not place.pinned:
        beyond = rank(focus.skill) - own
        if beyond <= _FOCUS_REACH and rank(focus.skill) <= rank(place.cap or ORDER[-1]):
            step = place.step if not beyond else STEPS[0] if beyond > 0 else STEPS[1]
            return Practice(focus.skill, step)
    chosen = [fact for fact in focus.facts if rank(FACTS.get(fact, "times-6-9")) <= own]
    facts = chosen or [fact for fact in weak_facts(knowledge) if fact.can_be_focus][:_TURNS]
    if not facts:
        return None
    skill = max((FACTS.get(fact, "times-6-9") for fact in facts), key=rank)
    return Practice(skill, focus=write_focus(facts))


def _fact_question(fact: Fact, own_skill: str, rng: Random) -> Ask:
    """One time in three it is asked backwards, once the child has met − or ÷."""
    left, right = rng.sample((fact.low, fact.high), 2)
    operation, expected = fact.operation, fact.result
    adds = operation is Operation.ADD
    if rank(own_skill) >= rank("within-20" if adds else "division") and rng.random() < 1 / 3:
        operation = Operation.SUBTRACT if adds else Operation.DIVIDE
        left, expected = expected, left
    return Ask(FACTS[fact], f"{left} {operation.symbol} {right}", expected, str(fact))


def _placing_question(skill: str, rng: Random) -> Ask:
    """The step that a medium deal of the skill is dealt for."""
    puzzle = next(puzzles(Practice(skill), str(rng.random())))
    first, second, *_rest = puzzle.solution.steps
    asked, expected = Join(first.left, first.operation, first.right), first.result
    if SKILLS[skill].brackets:
        asked, expected = Join(asked, second.operation, second.right), second.result
    return Ask(skill, write_expression(asked, puzzle.notation), expected)
