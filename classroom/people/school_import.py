"""One list with sections sets up or updates many classes: first a plan to preview, then the work.

A teacher's import reaches their own classes. The administrator's reaches every class.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from msgspec.structs import asdict, replace

from classroom.rosters.reading import RosterStudent
from classroom.rosters.reading.school import SchoolList
from games.tables.locks import lock_rows

from . import enrollment, importing
from .matching import Test, match_among, same_name, surely_same
from .models import Class, Student, Teacher
from .names import fold

# For a section: a class that is here, the teacher of a new one, or None to leave it out.
Destination = Class | Teacher | None


@dataclass(eq=False)
class ClassPlan:
    name: str
    destination: Class | Teacher
    members: list[Student] = field(default_factory=list)  # before the import
    new: list[RosterStudent] = field(default_factory=list)
    staying: list[tuple[RosterStudent, Student]] = field(default_factory=list)
    arriving: list[tuple[RosterStudent, Student]] = field(default_factory=list)
    unlisted: list[Student] = field(default_factory=list)

    @property
    def is_new(self) -> bool:
        return isinstance(self.destination, Teacher)


@dataclass
class Plan:
    classes: list[ClassPlan] = field(default_factory=list)
    # Each with the class that the list puts them in.
    in_several: list[tuple[RosterStudent, ClassPlan]] = field(default_factory=list)
    elsewhere: list[tuple[RosterStudent, ClassPlan]] = field(default_factory=list)
    out_of_reach: list[RosterStudent] = field(default_factory=list)
    unplaced: list[RosterStudent] = field(default_factory=list)
    namesakes: list[RosterStudent] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        """The same for two plans that would do the same."""
        work = [
            (
                each.name,
                each.is_new,
                each.destination.pk,
                each.new,
                [(child, student.pk) for child, student in each.staying],
                [(child, student.pk) for child, student in each.arriving],
            )
            for each in self.classes
        ]
        return salted_hmac(__name__, ascii(work), algorithm="sha256").hexdigest()


def classes_in_reach(teacher: Teacher) -> QuerySet[Class]:
    classes = Class.objects.all() if teacher.is_administrator else teacher.classes.all()
    return classes.filter(is_remnant=False)


def make_plan(
    teacher: Teacher,
    listed: SchoolList,
    destinations: Sequence[Destination],
    *,
    move_others: bool = False,
) -> Plan:
    """What the import would do. A child has one class, and stays where they are if they can."""
    by_section = _class_plans(listed, destinations)
    classes = [each for each in dict.fromkeys(by_section) if each]
    updated = {each.destination.pk: each for each in classes if not each.is_new}
    options = [
        list(dict.fromkeys(each for place in places if (each := by_section[place])))
        for places in listed.places
    ]
    reach = set(classes_in_reach(teacher).values_list("pk", flat=True))
    known = list(
        Student.objects.filter(Q(school_class__in=reach) | Q(former_classes__in=updated))
        .select_related("school_class")
        .prefetch_related("former_classes")
        .distinct()
        .order_by("pk")
    )
    for student in known:
        if student.school_class_id in updated:
            updated[student.school_class_id].members.append(student)
    found = _recognize(listed.students, options, known, updated.values())

    plan = Plan()
    names = Counter(fold(student.name) for student in set(known) - set(found.values()))
    names.update(fold(child.name) for child in listed.students)
    for index, (child, choices) in enumerate(zip(listed.students, options, strict=True)):
        if not choices:
            plan.unplaced.append(child)
            continue
        match = found.get(index)
        present = updated.get(match.school_class_id) if match else None
        target = present if present and present in choices else choices[0]
        place = next(place for place in listed.places[index] if by_section[place] is target)
        placed = replace(child, section=listed.sections[place].name)
        if len(choices) > 1:
            plan.in_several.append((child, target))
        if not match:
            target.new.append(placed)
            if child.family_name and names[fold(child.name)] > 1:
                plan.namesakes.append(child)
        elif present is target:
            target.staying.append((placed, match))
        elif match.school_class_id not in reach:
            plan.out_of_reach.append(child)
        elif (present or match.school_class.archived_at) and not _was_moved_from(match, target):
            target.arriving.append((placed, match))
        else:
            plan.elsewhere.append((child, target))
            if move_others:
                target.arriving.append((placed, match))

    recognized = set(found.values())
    for each in classes:
        each.unlisted = [student for student in each.members if student not in recognized]
    plan.classes = [each for each in classes if not each.is_new or each.new or each.arriving]
    return plan


def _class_plans(listed: SchoolList, destinations: Sequence[Destination]) -> list[ClassPlan | None]:
    """One for each section. Sections that go to the same class share theirs."""
    plans: dict[tuple[Class | Teacher, str], ClassPlan] = {}
    by_section: list[ClassPlan | None] = []
    for section, destination in zip(listed.sections, destinations, strict=True):
        if destination is None:
            by_section.append(None)
            continue
        if isinstance(destination, Teacher):
            destination = _class_called(section.name, destination) or destination
        name = destination.name if isinstance(destination, Class) else section.name
        by_section.append(plans.setdefault((destination, name), ClassPlan(name, destination)))
    return by_section


def _class_called(name: str, teacher: Teacher) -> Class | None:
    return teacher.classes.current().filter(name=name).first()


def _recognize(
    children: Sequence[RosterStudent],
    options: Sequence[Sequence[ClassPlan]],
    known: Sequence[Student],
    updated: Iterable[ClassPlan],
) -> dict[int, Student]:
    """The children who are already here, by their position in the list."""
    found: dict[int, Student] = {}

    def look(positions: Iterable[int], students: Iterable[Student], same: Test) -> None:
        taken = set(found.values())
        positions = [index for index in positions if index not in found]
        free = [student for student in students if student not in taken]
        matches = match_among(free, [children[index] for index in positions], same)
        found.update((i, each) for i, each in zip(positions, matches, strict=True) if each)

    bound_for: dict[ClassPlan, list[int]] = {each: [] for each in updated}
    for index, choices in enumerate(options):
        for each in bound_for.keys() & choices:
            bound_for[each].append(index)
    left: dict[Class | Teacher, list[Student]] = defaultdict(list)
    for student in known:
        for school_class in student.former_classes.all():
            left[school_class].append(student)

    for same in (surely_same, same_name):
        for each, positions in bound_for.items():
            look(positions, each.members, same)
    everyone = range(len(children))
    look(everyone, sorted(known, key=lambda each: bool(each.school_class.archived_at)), surely_same)
    for each, positions in bound_for.items():
        look(positions, left[each.destination], same_name)
    # With no identifier, a whole name that leaves one class as it joins another is one child.
    members = [student for each in bound_for for student in each.members]
    look((index for index in everyone if children[index].family_name), members, same_name)
    return found


def _was_moved_from(student: Student, target: ClassPlan) -> bool:
    """Then the list may be out of date, and must not quietly undo a teacher's move."""
    return any(each == target.destination for each in student.former_classes.all())


def carry_out(plan: Plan, settings: Mapping[str, str]) -> None:
    """A class at a time. If this is cut short, importing the list again does the rest."""
    for each in plan.classes:
        school_class = _open(each, settings)
        arriving = [student for _child, student in each.arriving]
        enrollment.move_all(arriving, school_class)
        with transaction.atomic():
            school_class.lock()
            for child, student in each.staying + each.arriving:
                importing.fill_in(student, child)
            # Another import of the same list may have got here first.
            since = set(school_class.students.all()) - {*each.members, *arriving}
            added = zip(each.new, match_among(since, each.new, same_name), strict=True)
            if new := [Student(**asdict(child)) for child, student in added if not student]:
                enrollment.enroll(school_class, new)
        if each.new or arriving:
            time.sleep(importing.SECONDS_BETWEEN)


@transaction.atomic
def _open(plan: ClassPlan, settings: Mapping[str, str]) -> Class:
    if isinstance(plan.destination, Class):
        return plan.destination
    teacher = plan.destination
    lock_rows(Teacher.objects.filter(pk=teacher.pk))
    school_class = _class_called(plan.name, teacher) or Class.objects.create(
        name=plan.name, **settings
    )
    school_class.teachers.add(teacher)
    return school_class
