"""A class that is signed in, and the seating page as a browser without JavaScript uses it."""

import re
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from classroom.people.models import Student
from games.tables.models import GameSession, Seat
from tests.cast import client_for, make_student


def sign_in(*students):
    here = Student.objects.filter(pk__in=[student.pk for student in students])
    here.update(signed_in_until=timezone.now() + timedelta(hours=1))


def arrive(school_class, count):
    first = school_class.students.count()
    students = [make_student(school_class, f"Child {first + n:02}") for n in range(count)]
    sign_in(*students)
    return students


def go_idle(table, minutes=5):
    table.seats.update(active_at=timezone.now() - timedelta(minutes=minutes))


def tables_now():
    """The children at each unfinished table."""
    tables = {}
    for table, player in (
        Seat.objects.unfinished().exclude(player=None).values_list("table", "player")
    ):
        tables.setdefault(table, set()).add(player)
    return sorted(tables.values(), key=min)


def table_of(student):
    return GameSession.objects.get(seats__player=student.pk, finished_at=None)


class SeatingPage:
    def __init__(self, teacher, assignment):
        self.client = client_for(teacher)
        self.url = reverse("live_class:seating", args=[assignment.pk])
        self.response = self.client.get(self.url)

    @property
    def plan(self):
        return sorted(map(set, self.response.context["seating"].plan), key=min)

    def place_of(self, student):
        return self.response.context["places"].index(student.pk)

    def input(self, name):
        return re.search(f'<input[^>]* name="{name}" value="([^"]*)"', self.response.text)[1]

    def fields(self):
        found = {}
        for tag in re.findall(r"<input[^>]*>", self.response.text):
            if 'type="hidden"' in tag or " checked" in tag:
                name, value = re.search(r'name="(\w+)" value="([^"]*)"', tag).groups()
                found.setdefault(name, []).append(value)
        return found

    def submit(self, **changes):
        """The page stays as it was after a redirect, as if the teacher had pressed Back."""
        response = self.client.post(self.url, self.fields() | changes)
        if response.status_code != 302:
            self.response = response
        return response

    def start(self, **changes):
        return self.submit(start="on", **changes)
