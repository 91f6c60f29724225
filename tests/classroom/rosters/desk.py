"""A teacher at the preview of an import."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from classroom.people.models import Class
from tests.cast import client_for
from tests.forms import OpenForm
from tests.reading import words


class Desk:
    """Sends back what the preview's form holds, as a browser would. With no class, for many."""

    def __init__(self, teacher, school_class=None):
        self.client, self.school_class = client_for(teacher), school_class
        self.url = reverse("rosters:import-classes")
        if school_class:
            self.url = reverse("rosters:add-students", args=[school_class.pk])

    def give(self, content):
        """Text is pasted, and bytes are uploaded."""
        fields = {"time_zone": "America/Denver", "language": "es"}
        if isinstance(content, bytes):
            fields["file"] = SimpleUploadedFile("list", content)
        else:
            fields["names"] = content
        self.page = self.client.post(self.url, fields)
        return self

    @property
    def says(self):
        return words(self.page)

    @property
    def questions(self):
        return [line.row.child.name for line in self.page.context["questions"]]

    def send(self, answers=None, **fields):
        """`answers` has some words of the option to choose, by a child's or a section's name."""
        for name, wanted in (answers or {}).items():
            field, options = self._select(name)
            fields[field] = next(value for value, label, *_ in options if wanted in label)
        self.sent = OpenForm(self.client, self.url, page=self.page).fields | fields
        self.page = self.client.post(self.url, self.sent)
        return self

    def _select(self, name):
        context = self.page.context
        in_classes = [line for *_, lines in context["targets"] for line in lines]
        for line in (*context["questions"], *context["elsewhere"], *in_classes):
            if line.row.child.name == name:
                return line.name, line.options
        field = next(row[1] for row in context["sections"].rows() if row[0].name == name)
        return field, [("", "Leave it out"), *context["sections"].options]

    def press_import(self, answers=None, **fields):
        return self.send(answers, confirm=self.page.context["plan"].fingerprint, **fields)

    def confirm(self, answers=None, **fields):
        """The names in the class afterwards, or for many classes, the given names in each."""
        assert self.press_import(answers, **fields).page.status_code == 302, self.says
        if self.school_class:
            return [student.name for student in self.school_class.students.order_by("pk")]
        return classes()

    def load(self, content, answers=None, **fields):
        return self.give(content).confirm(answers, **fields)


def classes():
    return {
        room.name: [student.given_name for student in room.students.all()]
        for room in Class.objects.current()
    }
