"""All that is believed about one child: their evidence, taken in one piece at a time."""

from datetime import date

from msgspec import Struct, field

from games.engine.skills import SKILLS, STEPS, Fact
from games.engine.skills.problem import with_answer
from games.engine.teaching import Subject

from .course import FACTS_BY_NAME, FACTS_OF, ORDER, foundations, rank
from .evidence import Began, Evidence, Ruled, Ruling, Taught, Try
from .mastery import MISS, RIGHT, Mastery, SkillState
from .memory import FactState, Memory
from .placement import Placement

# Raise this with any change to what is made of the evidence, and every record is built again.
VERSION = 2

_UNSEEN = Memory()
_GRADES_TRIED = 2  # below the class's. Placement takes those before them as known.
_MARKS_FROM_A_FACT = 3  # in a day
_HASTY, _HASTY_TO_BE_GUESSING, _LATELY = "h", 3, 9
_STEPS_REMEMBERED = 6
_TRIES_ON_RETURN = 10
_DAYS_BETWEEN_PLACINGS = 4
_FACTS_OF_A_HOLE, _SHARE_OF_A_HOLE = 3, 0.38
_DAYS_TO_DOUBT_PLACING, _TRIES_TO_DOUBT_PLACING = 4, 12


class Today(Struct, omit_defaults=True):
    """The latest day of practice."""

    day: date = date.min
    new_facts: int = 0  # those that were asked for the first time, and did not go well
    below_grade: str = ""  # marks on open skills of earlier grades
    lessons: list[str] = []
    fluent: list[str] = []  # facts that became fluent
    mended: list[str] = []  # facts that were weak, and went well
    risen: list[str] = []  # skills whose step rose, or that were passed by work


class Record(Struct):
    skills: dict[str, Mastery] = field(default_factory=lambda: {key: Mastery() for key in ORDER})
    facts: dict[str, Memory] = {}
    lessons: dict[str, int] = {}  # by subject, the count of `days` when it was last given
    today: Today = field(default_factory=Today)
    days: int = 0  # of practice
    grade: int = 0

    placement: Placement | None = None  # while it is under way
    placed_at: int = 0  # a count of `days`, as is the next
    hole_found_at: int = 0
    is_site_placed: bool = False  # and not by a teacher
    pin: str = ""
    cap: str = ""
    timed: bool = True

    lately: str = ""  # a letter for each of the last tries: right, missed, or missed in haste
    last_steps: list[str] = []

    @property
    def is_guessing(self) -> bool:
        """Then a right answer is luck, and a wrong one says nothing."""
        return self.lately.count(_HASTY) >= _HASTY_TO_BE_GUESSING

    @property
    def is_trying(self) -> bool:
        """Whether misses are honest ones. Even at four in ten, a child is seldom taken amiss."""
        return not self.is_guessing and len(self.lately) - self.lately.count(RIGHT) < _LATELY

    @property
    def in_reach(self) -> dict[str, Mastery]:
        """The skills that the teacher allows."""
        keys = [self.pin] if self.pin else ORDER[: rank(self.cap or ORDER[-1]) + 1]
        return {key: self.skills[key] for key in keys}

    @property
    def position(self) -> float:
        """How many skills are passed, with a third for each step of one that is open."""
        return sum(
            1 if mastery.is_passed else (mastery.step - 1) / len(STEPS)
            for mastery in self.skills.values()
        )

    def memory_of(self, fact: str) -> Memory:
        return self.facts.get(fact, _UNSEEN)

    def state_of(self, fact: str) -> FactState:
        return self.memory_of(fact).state(timed=self.timed)

    def facts_that_are(self, state: FactState) -> list[str]:
        """In the order of teaching."""
        return [fact for fact in FACTS_BY_NAME if self.state_of(fact) is state]

    def knows(self, fact: Fact) -> bool:
        """Whether a strategy may rest on it. One that was never asked goes by its skill."""
        state = self.state_of(str(fact))
        if state is not FactState.UNSEEN:
            return state is not FactState.WEAK
        return any(str(fact) in FACTS_OF[key] for key in ORDER if self.skills[key].is_passed)

    def is_ready_for(self, skill: str) -> bool:
        """A hole that is being mended holds up nothing that was begun before it was found."""
        is_begun = self.skills[skill].state is not SkillState.AHEAD
        needs = (self.skills[key] for key in SKILLS[skill].needs)
        return all(need.is_passed or (is_begun and need.is_reopened) for need in needs)

    def take_in(self, evidence: Evidence) -> None:
        match evidence:
            case Began():
                self._begin(evidence)
            case Ruled():
                self._obey(evidence)
            case Taught():
                self.lessons[evidence.subject] = self.days
                self.today.lessons.append(evidence.subject)
                subject = Subject.read(evidence.subject)
                if self.skills[subject.skill].state is SkillState.AHEAD:
                    self.skills[subject.skill].open()
            case Try():
                self._note(evidence)
        if self.placement and not self.placement.undecided(self.in_reach, self.grade):
            self.placement = None

    def _begin(self, began: Began) -> None:
        was_too_low = self._was_placed_too_low()
        self.days, self.grade, self.today = self.days + 1, began.grade, Today(began.day)
        self.lately = ""
        for mastery in self.skills.values() if was_too_low else ():
            mastery.facts_missed_at_first = 0  # Those misses are now in doubt too.
        if was_too_low and self.placed_at > 1:
            self._try_again_below_grade()
        elif was_too_low or not self.placed_at:
            self._place(began.day)

    def _was_placed_too_low(self) -> bool:
        """A placement is doubted if, soon after, the work of earlier grades goes too well."""
        marks = self.today.below_grade
        is_new = self.days - self.placed_at < _DAYS_TO_DOUBT_PLACING and not self.pin
        return (
            is_new
            and len(marks) >= _TRIES_TO_DOUBT_PLACING
            and marks.count(MISS) <= len(marks) / 10
        )

    def _place(self, day: date) -> None:
        """Whatever was only presumed is tried again, from a little below the class's grade."""
        self.placement, self.placed_at, self.is_site_placed = Placement(), max(self.days, 1), True
        for key, mastery in self.skills.items():
            if mastery.is_passed and not mastery.is_worked_for:
                mastery.state = SkillState.AHEAD
            if mastery.state is SkillState.OPEN and mastery.is_failing:
                self.placement.failed.append(key)
            elif SKILLS[key].grade < self.grade - _GRADES_TRIED and not mastery.is_reopened:
                mastery.presume(day)

    def _try_again_below_grade(self) -> None:
        later = [key for key in ORDER if SKILLS[key].grade >= self.grade]
        self.placement = Placement(failed=later)

    def _obey(self, ruled: Ruled) -> None:
        match ruled.ruling:
            case Ruling.TIMED | Ruling.UNTIMED:
                self.timed = ruled.ruling is Ruling.TIMED
            case Ruling.PIN:
                self.pin, self.cap = ruled.skill, ""
                if self.skills[ruled.skill].state is SkillState.AHEAD:
                    self.skills[ruled.skill].open(ruled.step)
            case Ruling.CAP:
                self.pin, self.cap = "", ruled.skill
            case Ruling.RELEASE:
                self.pin = self.cap = ""
            case Ruling.MOVE:
                self._move(ruled)
            case Ruling.PLACE_AGAIN:
                self.pin, self.placed_at = "", 0
                if self.today.day == ruled.day:
                    self._place(ruled.day)
            case Ruling.WAS_ON:
                self._presume_before(ruled)
            case Ruling.HAD_MASTERED:
                mastery = self.skills[ruled.skill]
                mastery.presume(ruled.day)
                mastery.mastered_on, mastery.is_worked_for = ruled.day, True

    def _move(self, ruled: Ruled) -> None:
        self.pin, self.placement, self.placed_at = "", None, max(self.days, 1)
        self.is_site_placed = False
        if self.cap and rank(ruled.skill) > rank(self.cap):
            self.cap = ""
        for key, mastery in self.skills.items():
            if rank(key) < rank(ruled.skill):
                mastery.presume(ruled.day)
            elif mastery.is_passed and not mastery.is_worked_for:
                mastery.state = SkillState.AHEAD
        self.skills[ruled.skill].open(ruled.step)

    def _presume_before(self, ruled: Ruled) -> None:
        self.placement, self.placed_at = None, max(self.days, 1)
        for key, mastery in self.skills.items():
            if rank(key) < rank(ruled.skill) and not mastery.is_failing:
                mastery.presume(ruled.day)
        if self.skills[ruled.skill].state is SkillState.AHEAD:
            self.skills[ruled.skill].open(ruled.step)

    def _note(self, tried: Try) -> None:
        if tried.is_chosen:  # Or a step could be undone and done again until it was mastered.
            if tried.question in self.last_steps:
                return
            self.last_steps = [*self.last_steps, tried.question][-_STEPS_REMEMBERED:]
        letter = RIGHT if tried.correct else _HASTY if tried.is_hasty else MISS
        self.lately = (self.lately + letter)[-_LATELY:]
        if not self.is_trying:
            return
        mastery = self.skills[tried.skill]
        is_shown = tried.given and not tried.correct
        shown = with_answer(tried.question, tried.given) if is_shown else ""
        mastery.tally(tried.day, correct=tried.correct, slip=tried.slip, shown=shown)
        tells_of_skill = self._note_fact(tried) if tried.fact else True
        if self.placement and not mastery.is_passed:
            if not tried.is_chosen and tried.step > STEPS[0]:
                self._probe(self.placement, tried)
        elif tells_of_skill:
            self._mark(mastery, tried)

    def _note_fact(self, tried: Try) -> bool:
        """Returns whether it says something of the skill, and not only of this fact."""
        before, day = self.state_of(tried.fact), tried.day.toordinal()
        memory = self.facts.setdefault(tried.fact, Memory())
        earlier_tries = memory.tries_on(day)
        memory.note(day, correct=tried.correct, seconds=tried.seconds)
        after = self.state_of(tried.fact)
        is_first_miss = before is FactState.UNSEEN and not tried.correct
        self.skills[tried.skill].facts_missed_at_first += is_first_miss
        if tried.in_practice and not self.placement and before is FactState.UNSEEN:
            is_untimed = tried.correct and tried.seconds is None
            self.today.new_facts += not (is_untimed or memory.went_well(timed=self.timed))
        if tried.day == self.today.day and after is not before:
            # A fact that the child came with is no gain.
            if after is FactState.FLUENT and memory.asked > len(memory.marks):
                self.today.fluent.append(tried.fact)
            elif before is FactState.WEAK:
                self.today.mended.append(tried.fact)
        if self.skills[tried.skill].is_passed:
            return not earlier_tries and before is not FactState.WEAK
        return earlier_tries < _MARKS_FROM_A_FACT

    def _probe(self, placement: Placement, tried: Try) -> None:
        if tried.skill in placement.failed:
            return
        was_taught = SKILLS[tried.skill].grade < self.grade
        is_known = placement.note(tried.skill, correct=tried.correct, was_taught=was_taught)
        if is_known:
            for key in (tried.skill, *foundations(tried.skill)):
                if key not in placement.failed:
                    self.skills[key].presume(tried.day)
            if MISS in (marks := placement.probes[tried.skill]):
                self.skills[tried.skill].marks = marks  # So that it is checked the sooner.
        elif is_known is False:
            for key in SKILLS[tried.skill].needs:
                need = self.skills[key]
                if need.is_passed and not (need.is_worked_for or key in placement.probes):
                    need.state = SkillState.AHEAD

    def _mark(self, mastery: Mastery, tried: Try) -> None:
        before = mastery.state, mastery.step
        was_presumed = mastery.is_passed and not mastery.is_worked_for
        if self.is_site_placed and not mastery.is_passed and SKILLS[tried.skill].grade < self.grade:
            self.today.below_grade += RIGHT if tried.correct else MISS
        facts_met = self._share_met(tried.skill, STEPS[-1] if mastery.is_passed else mastery.step)
        mastery.mark(tried.day, tried.step, correct=tried.correct, facts_met=facts_met)
        if was_presumed and mastery.is_passed and tried.fact and self._misses_its_facts(tried):
            mastery.reopen()
        if before[0] is SkillState.PASSED and not mastery.is_passed:
            self._reopened(tried, was_presumed=was_presumed)
        elif mastery.is_failing and not tried.correct and self._may_set_by(mastery, tried):
            mastery.set_by(self.days)
            if mastery.times_set_by % 2:  # It comes back with its lesson every other time.
                self._forget_lessons(tried.skill)
        elif before[0] is SkillState.OPEN and before != (mastery.state, mastery.step):
            self._rose(mastery, tried)

    def _misses_its_facts(self, tried: Try) -> bool:
        """Checks lean toward facts that went well, so a hole shows better in the new ones."""
        asked = [self.facts[fact] for fact in FACTS_OF[tried.skill] if fact in self.facts]
        missed = self.skills[tried.skill].facts_missed_at_first
        # A careless child misses some too, but is quick at the rest.
        quick = sum(memory.went_well(timed=self.timed) for memory in asked)
        is_labored = len(asked) >= 2 * _FACTS_OF_A_HOLE and quick < len(asked) / 2
        enough = max(_FACTS_OF_A_HOLE, _SHARE_OF_A_HOLE * len(asked)) / (1 + is_labored)
        return not tried.correct and missed >= enough

    def _may_set_by(self, mastery: Mastery, tried: Try) -> bool:
        """One that has come back gets the best part of a day first."""
        is_back = mastery.set_by_until <= self.days and mastery.marks_that_day >= _TRIES_ON_RETURN
        return tried.in_practice and is_back

    def _reopened(self, tried: Try, *, was_presumed: bool) -> None:
        """A second hole so soon after the first puts the whole placement in doubt."""
        self._forget_lessons(tried.skill)
        if was_presumed and tried.in_practice:
            is_second = self.hole_found_at and self.days - self.hole_found_at <= 1
            is_first_doubt = self.placed_at == 1
            if is_second and (
                is_first_doubt or self.days - self.placed_at > _DAYS_BETWEEN_PLACINGS
            ):
                self._place(tried.day)
            self.hole_found_at = self.days

    def _rose(self, mastery: Mastery, tried: Try) -> None:
        if tried.day == self.today.day and tried.skill not in self.today.risen:
            self.today.risen.append(tried.skill)
        if not mastery.is_passed:
            return
        for key in foundations(tried.skill):
            if self.skills[key].state is SkillState.AHEAD:
                self.skills[key].presume(tried.day)
        # A skill that went by without a miss was known already, and so the next may be.
        if tried.in_practice and not mastery.misses_while_open and not mastery.is_reopened:
            begun = (key for key, other in self.skills.items() if other.misses_while_open > 2)
            failed = [key for key in begun if not self.skills[key].is_passed]
            self.placement = Placement(failed=failed)

    def _forget_lessons(self, skill: str) -> None:
        self.lessons = {
            subject: day
            for subject, day in self.lessons.items()
            if Subject.read(subject).skill != skill
        }

    def _share_met(self, skill: str, step: int) -> float:
        facts = [fact for fact, first_step in FACTS_OF[skill].items() if first_step <= step]
        return sum(fact in self.facts for fact in facts) / len(facts) if facts else 1
