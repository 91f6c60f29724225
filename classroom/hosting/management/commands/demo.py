from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.urls import reverse

from ... import data_folder
from ...errors import plain_errors
from ...sample.school import SampleSchool, build_school
from ...server import launch


class Command(BaseCommand):
    help = "Runs the site on a sample school, which is deleted when it stops."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=launch.DEFAULT_PORT, metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        with plain_errors(), launch.listen(options["port"]) as listener, data_folder.throwaway():
            self._say("The sample class is playing four weeks of games. This takes a few seconds.")
            launch.prepare()
            school = build_school()
            url = f"http://localhost:{listener.getsockname()[1]}"
            launch.serve(listener, lambda: self._say(_greeting(url, school)))

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _greeting(url: str, school: SampleSchool) -> str:
    student = school.student
    return f"""
Cardinal is running at {url}/
Everyone in it is made up, and nothing is kept when it stops.

As the teacher, open {url}{reverse("people:sign-in")}
  Username:   {school.teacher.user.username}
  Password:   {school.password}

As a child, open {url}/ in a private window
  Class code: {student.school_class.spaced_code}
  Name:       {student.given_name}
  Pictures:   {", ".join(name for _key, name in student.named_pictures)}

Press Ctrl+C to stop."""
