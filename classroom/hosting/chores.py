"""The hourly tidying and daily backup, which run in a thread of the slow worker."""

import logging
import time
from datetime import timedelta

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from classroom.activities.rally.running import end_leftover_hands
from classroom.learning import storing
from classroom.people.models import Class, Receipt, Student, Tally
from classroom.practice import weeks
from classroom.years import leavers
from games.live import topics
from games.tables.locks import claim
from games.tables.models import GameSession, Seat
from games.tables.packing import pack_old_games

from . import data_folder, health, shrinking, write_lock
from .backups import automatic
from .errors import noticing_damage, plain_errors

logger = logging.getLogger(__name__)

_INTERVAL_SECONDS = 60 * 60
# By then no page is still following a finished table.
_TOPICS_KEPT_FOR = timedelta(days=7)


def do_forever() -> None:
    while True:
        for chore in (tidy, shrinking.free_disk_space, back_up):
            try:
                chore()
            except CommandError as error:
                logger.error("Could not %s. %s", chore.__name__.replace("_", " "), error)
            except Exception:  # A full disk now is no reason to skip the next hour's attempt.
                logger.exception("Could not %s.", chore.__name__.replace("_", " "))
        connection.close()
        time.sleep(_INTERVAL_SECONDS)


def tidy() -> None:
    data_folder.clear_abandoned_scratch()
    with claim("tidy") as is_ours:
        if is_ours:
            _tidy_database()


def _tidy_database() -> None:
    call_command("clearsessions")
    Receipt.objects.clear_expired()
    Tally.objects.filter(expires_at__lte=timezone.now()).delete()
    leavers.erase_due()
    storing.build_outdated()
    end_leftover_hands()
    for school_class in Class.objects.filter(archived_at=None, practice_plan__isnull=False):
        weeks.catch_up(school_class)
    followed = GameSession.objects.exclude(finished_at__lt=timezone.now() - _TOPICS_KEPT_FOR)
    topics.prune("table", keep=followed)
    topics.prune("seat", keep=Seat.objects.filter(table__in=followed))
    topics.prune("child", keep=Student.objects.all())
    topics.prune("class", keep=Class.objects.all())
    topics.prune("activity", keep=Class.objects.all())
    pack_old_games()


def back_up() -> None:
    record = health.read()
    if settings.BACKUPS_KEPT == 0 or not (record.damaged or record.failure or automatic.is_due()):
        return
    try:
        with plain_errors(), noticing_damage():
            if connection.vendor == "sqlite":
                # The log can still hold pages from before a child was erased.
                write_lock.empty_sqlite_log()
            automatic.save("daily")
    except CommandError as error:
        health.note(failure=str(error))
        raise
    automatic.prune()
