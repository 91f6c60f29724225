from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from ... import links
from ...models import Teacher, User


class Command(BaseCommand):
    help = "Prints a link at which a teacher, or a locked-out administrator, sets a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        teachers = Teacher.objects.filter(user__is_active=True).select_related("user")
        try:
            by_username = {teacher.user.username: teacher for teacher in teachers}
        except DatabaseError as error:
            raise CommandError(
                f"The site's database cannot be read ({error}). Is CARDINAL_DATA_DIR right?"
            ) from None
        teacher = by_username.get(User.normalize_username(username))
        if not teacher:
            known = ", ".join(sorted(by_username)) or "none"
            raise CommandError(f"No active teacher is called {username!r}. Usernames: {known}.")
        self.stdout.write(settings.SITE_URL + links.reset_path(teacher))
        if not settings.SITE_URL:
            self.stderr.write("Put the site's address in front of it.", self.style.NOTICE)
