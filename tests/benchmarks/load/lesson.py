"""The children at their tables and the teachers at their boards, and a record of how it went."""

import asyncio
import sqlite3
from collections import Counter
from math import inf
from random import Random
from time import monotonic
from typing import NamedTuple

from django.conf import settings

from tests.devices import NO_REPLY, Device, LivePage
from tests.player import Player

SECONDS_A_MOVE = 5
_ARRIVING_AT_ONCE = 4
_SECONDS_TO_BE_SEEN = 20
# What each seat's page must show to be up to date: it follows its seat and its class.
REVISIONS = """
    SELECT (
        SELECT COALESCE(SUM(revision), 0) FROM tables_topic WHERE name IN ('seat:' || seat.id, ?)
    )
    FROM tables_seat seat WHERE table_id = ? AND player_id IS NOT NULL ORDER BY number
"""


class News(NamedTuple):
    """A move that changed what a partner's page should show."""

    sent_at: float
    page: LivePage
    revision: int

    @property
    def seconds_until_seen(self):
        seen = [at for revision, at in self.page.shown_at.items() if revision >= self.revision]
        return min(seen) - self.sent_at if seen else None


class Lesson:
    seconds_a_move = SECONDS_A_MOVE
    pages_reconnect = False

    def __init__(self, port, rooms):
        self.port = port
        self.rooms = rooms
        # When each move was sent, and how long its reply took.
        self.moves = []
        self.news = []
        self.rematches = []
        self.errors = Counter()
        self.pages = []
        self.boards = []
        self._playing = True
        self._tasks = set()
        self._unanswered = set()
        self._database = self._connect()

    async def begin(self):
        """Open every page, and then start every table."""
        door = asyncio.Semaphore(_ARRIVING_AT_ONCE)
        tables = [(room, pk) for room in self.rooms for pk in room.tables]
        seated = await asyncio.gather(*(self._seat(room, pk, door) for room, pk in tables))
        await self._open_boards_and_follow()
        for (room, pk), players in zip(tables, seated, strict=True):
            self._start(self._play(room, players, Random(pk)))

    async def end(self):
        """Stop moving, and give the last moves time to be seen."""
        self._playing = False
        for _ in range(_SECONDS_TO_BE_SEEN):
            await asyncio.sleep(1)
            if not self._unanswered and all(each.seconds_until_seen for each in self.news):
                break
        for task in self._tasks:
            task.cancel()
        for page in self.pages + self.boards:
            await page.close()
            page.device.hang_up()
            self.errors.update(page.errors)
        self.errors.update("move never seen" for each in self.news if not each.seconds_until_seen)
        self.errors.update("move never answered" for _ in self._unanswered)
        self._database.close()

    def _connect(self):
        return sqlite3.connect(settings.DATABASES["default"]["NAME"], timeout=10)

    def _revisions(self, class_topic, table_id):
        return self._database.execute(REVISIONS, (class_topic, table_id)).fetchall()

    def _device(self, session, place):
        """For whoever has this place among those at a table, or among the teachers."""
        return Device(self.port, sessionid=session)

    async def _open_boards_and_follow(self):
        for place, room in enumerate(self.rooms):
            device = self._device(room.teacher_session, place)
            html = await device.visit(f"/teach/classes/{room.school_class.pk}/live/")
            self.boards.append(LivePage(device, html))
        rng = Random(0)
        for page in self.pages + self.boards:
            # At different moments, or they would all poll in the same one.
            self._start(self._follow(page, after=rng.random() * max(page.every, 1)))

    def _start(self, job):
        self._tasks.add(asyncio.create_task(job))

    async def _seat(self, room, pk, door):
        players = []
        for place, session in enumerate(room.tables[pk], pk):
            player = Player(self._device(session, place), Random(session))
            async with door:
                await player.open(f"/tables/{pk}/")
            players.append(player)
            self.pages.append(player.page)
        return players

    async def _follow(self, page, after):
        await asyncio.sleep(after)
        page.follow(reconnect=self.pages_reconnect)

    async def _play(self, room, players, rng):
        """The table keeps the pace, so where children take turns, the one whose turn it is hurries.

        A table that falls behind makes up for it, so that a slow server is not offered less.
        """
        interval = self.seconds_a_move / len(players)
        due = monotonic() + 1 + interval * rng.random()
        while True:
            await asyncio.sleep(due - monotonic())
            due += interval * rng.uniform(0.5, 1.5)
            try:
                mover = rng.choice(await self._awaited(players))
                if not self._playing:
                    return
                await self._move(room, mover, players)
            except NO_REPLY:
                self.errors["no reply"] += 1
            except Exception as error:  # Counted, so that a table cannot fall silent unnoticed.
                self.errors[repr(error)] += 1

    async def _awaited(self, players):
        while not (awaited := [player for player in players if player.is_awaited]):
            for player in players:
                if player.can_play_again:
                    await self._play_again(player)
            await asyncio.sleep(0.05)
        return awaited

    async def _move(self, room, mover, players):
        move, asked = mover.choose_move(), (room.school_class.topic, mover.table_id)
        before = self._revisions(*asked)
        sent_at = monotonic()
        self._unanswered.add(mover)
        reply = await self._send(mover, move)
        self._unanswered.remove(mover)
        assert reply.status == 200, f"Status {reply.status} for a move"
        self.moves.append((sent_at, monotonic() - sent_at))
        after = self._revisions(*asked)
        for player, (old,), (new,) in zip(players, before, after, strict=True):
            if player is not mover and new > old:
                self.news.append(News(sent_at, player.page, new))

    async def _send(self, mover, move):
        return await mover.send(move)

    async def _play_again(self, player):
        """With the goodbye and the greeting that presence.js sends."""
        old_path, shown_at = player.path, player.page.shown_at
        # A page that shows the end has shown every move, even if its revision is one behind.
        shown_at[inf] = max(shown_at.values())
        await player.play_again()
        self.rematches.append(monotonic())
        self.pages.append(player.page)
        player.page.follow(reconnect=self.pages_reconnect)
        self._start(self._beacon(player, f"{old_path}away/", after=0))
        self._start(self._beacon(player, f"{player.path}working/", after=2))

    async def _beacon(self, player, path, after):
        await asyncio.sleep(after)
        if (await player.device.request(path, {})).status != 204:
            self.errors["beacon refused"] += 1
