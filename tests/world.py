"""A class with one of everything, ten people to try its doors, and visits that leave no trace."""

import re
from copy import deepcopy

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from classroom.activities.checks.models import Aim, Check
from classroom.activities.rally import running as rally
from classroom.activities.rally.playing import deal_in
from classroom.activities.talks.deals import Deal
from classroom.activities.talks.running import start_talk
from classroom.assignments import opening
from classroom.assignments.models import Adjustment
from classroom.integrations.lti import outbox, restored
from classroom.integrations.lti.models import Activity
from classroom.integrations.lti.views.pages import link_path
from classroom.people import links
from classroom.people.models import Link, Student, Teacher
from classroom.practice import weeks
from classroom.practice.session import go_on
from classroom.years import handing_over
from classroom.years.models import Handover, Leaver
from games.engine.arithmetic import Arithmetic
from games.engine.game import Strength
from games.engine.moves import PlayProblem, TypeCalculation
from games.tables.models import Seat
from tests import playing
from tests.cast import (
    client_for,
    family_link,
    make_class,
    make_student,
    make_teacher,
    substitute_link,
)
from tests.classroom.activities.lab import labs
from tests.classroom.assignments.making import make_assignment
from tests.classroom.integrations.lti.making import make_course, make_platform, shared_peer
from tests.classroom.people.visiting import with_password
from tests.classroom.practice.making import turn_on
from tests.classroom.reports.making import record_answers

WRITE = re.compile(
    r'(?:INSERT(?: OR \w+)? INTO|(?<!FOR )(?<!KEY )(?<!DO )UPDATE|DELETE FROM) "?(\w+)'
)


def awkward(word, length=75):
    """A name that would be markup, a formula or a placeholder if it were not kept as text."""
    return f'=1+1 <b>O\'Neil</b> %s {{0}} "{word}" '.ljust(length, "é")


class World:
    """The other teacher is the administrator, who has the most that a non-owner can have."""

    def __init__(self):
        self.owner = with_password(make_teacher(awkward("Ownerson")))
        self.other_teacher = make_teacher("Other Teacher", is_administrator=True)
        self.leader = make_teacher(awkward("Principal"))
        Teacher.objects.filter(pk=self.leader.pk).update(is_leader=True)
        self.specialist = make_teacher(awkward("Specialist"))
        self.co_teacher = make_teacher(awkward("Colleague"))
        self.school_class = room = make_class(self.owner, awkward("Roomful"))
        room.teachers.add(self.co_teacher)
        self.second_class = make_class(self.owner, awkward("Annexed"))
        identifiers = dict.fromkeys(["sis_id", "login", "email", "section"], awkward("Identified"))
        self.student = make_student(
            room, awkward("Adalind"), awkward("Quillfeather"), **identifiers
        )
        self.classmate = make_student(room, awkward("Benedikt"))
        self.partner = make_student(room, awkward("Cleophas"))
        self.outsider = make_student(make_class(self.other_teacher, "Room 2"), "Zedekiah")
        self.group = room.groups.create(name=awkward("Owlets", 60))
        self.group.students.add(self.student)
        self.invitation = Link.objects.issue(Link.Kind.INVITATION).token
        self.clients = {name: client_for(getattr(self, name)) for name in _WITH_ACCOUNTS}
        self.clients |= {name: Client() for name in _WITHOUT}
        self.substitute_link = substitute_link(room)
        self.clients["substitute"].post(self.substitute_link.get_absolute_url())
        self.family_link = family_link(self.student)
        self.clients["family"].get(self.family_link.get_absolute_url())
        self.reset_link = links.reset_path(self.co_teacher).split("/")[-2:-1]
        self._play()
        self._connect()
        self._end_a_year()
        # Any page may record the days gone by. Done now, that hides no other write.
        weeks.catch_up(room)

    def _end_a_year(self):
        """The colleague offers the owner a child, and is offered one. Another child has left."""
        theirs = make_class(self.co_teacher, awkward("Nextdoor"))
        child = make_student(theirs, awkward("Offered"))
        handing_over.offer_children(theirs, [child], self.co_teacher, self.owner)
        handing_over.offer_children(self.school_class, [self.student], self.owner, self.co_teacher)
        self.offer_in, self.offer_out = Handover.objects.all()
        last_year = make_class(self.owner, awkward("Bygone"), archived_at=timezone.now())
        self.leaver = Leaver.objects.create(student=make_student(last_year, awkward("Departed")))

    def _play(self):
        """The student plays with a partner. The classmate is at none of these tables."""
        room, student, partner = self.school_class, self.student, self.partner
        self.assignment = make_assignment(room, title=awkward("Homeworked"), opponents="choice")
        Adjustment.objects.create(
            assignment=self.assignment, student=student, score=50, comment=awkward("Commented")
        )
        record_answers(self.assignment, student, *["9 − 4 = 13 added_instead"] * 3)
        pair = [playing.person(student), playing.person(partner)]
        self.finished = opening.open_assigned(self.assignment, pair, seed="a seed")
        playing.play_out(self.finished, Strength.EASY)
        self.seat = self.finished.seating[0]
        self.unplayed = make_assignment(room, title=awkward("Unplayed"), opponents="classmates")
        self.table = playing.open_game(
            "beat-the-dealer", [playing.person(student), playing.person(partner)]
        )
        playing.move(self.table, 0, TypeCalculation(_a_miss(self.table)))
        seats = opening.seats_for([partner.user], 2, "easy", others=Seat.Kind.OPEN)
        self.waiting = opening.open_assigned(self.unplayed, seats)
        labs.make_lab(room, stage=4).notebooks.create(student=student, prediction="over")
        labs.play_game(student, side="under")
        turn_on(room)
        today = timezone.localdate()
        self.holiday = room.breaks.create(first_day=today, last_day=today)
        self.hand = go_on(student)
        playing.move(self.hand, 0, PlayProblem(0, "987"))
        Check.objects.give([student, self.classmate], grade=3)
        self.check = student.checks.create(grade=3, date=today, right=12)
        self.note = student.notes.create(date=today, text=awkward("Noted"))
        student.specialists.add(self.specialist)
        Aim.objects.create(student=student, grade=3, right=20, set_on=today, by=today)
        rally.start(room, in_teams=True)
        playing.move(deal_in(student), 0, PlayProblem(0, "987"))
        self.talk = start_talk(room, Deal("quad", Arithmetic.ADD_SUBTRACT, (3, 6, 2, 7), 8))
        Student.objects.update(called_to=None)

    def _connect(self):
        """The class is linked to a course, and a score is held up on its way there."""
        self.peer = shared_peer()
        self.peer.add_learner("Identified", self.student.given_name, self.student.family_name)
        platform = make_platform(self.peer)
        self.course = make_course(self.peer, platform, self.school_class, title=awkward("Coursed"))
        platform.learners.create(subject="Identified", student=self.student)
        self.course.add_column(Activity(self.assignment))
        outbox.collect(self.course)
        restored.hold()
        self.course.waiting.update(refusal=awkward("Refused"))
        unlinked = platform.courses.create(context_id="2", title=awkward("Unlinked"))
        self.course_ticket = link_path(unlinked).split("/")[-2]

    def visit(self, who, method, path, data=None, **options):
        """The response, with the tables `written` to. All that the request did is then undone."""
        client, written = self.clients[who], set()
        cookies = deepcopy(client.cookies)

        def note_writes(execute, sql, *args):
            written.update(WRITE.findall(sql))
            return execute(sql, *args)

        client.raise_request_exception = False
        with transaction.atomic(), connection.execute_wrapper(note_writes):
            response = getattr(client, method.lower())(path, data, **options)
            transaction.set_rollback(True)
        # A receipt is taken out before the view has decided anything, and changes no record.
        client.cookies, response.written = cookies, written - {"people_receipt"}
        return response


_WITH_ACCOUNTS = (
    "owner",
    "other_teacher",
    "leader",
    "specialist",
    "student",
    "classmate",
    "outsider",
)
_WITHOUT = ("substitute", "family", "stranger")
PEOPLE = _WITH_ACCOUNTS + _WITHOUT


def _a_miss(table):
    first, second = (card.value for card in playing.view_of(table, 0).hand)
    return f"{first}+{second}={first + second + 1}"
