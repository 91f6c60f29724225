"""The lesson on two servers behind nginx, one of which is killed."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from math import inf
from time import monotonic

import psycopg
from django.db import connection

from games.engine.moves import Move
from games.engine.storage import from_data, to_data
from tests.devices import NO_REPLY, POLL_SECONDS, Device

from .lesson import REVISIONS, Lesson

_CAUSED_BY_THE_KILL = ("stream lost", "refresh: no reply")
# As the page sent them, without what the server resolved them to.
_SAVED = """
    SELECT seat.table_id, seat.number, move.number - 1, move.data - 'meaning'
    FROM tables_move move JOIN tables_seat seat ON seat.id = move.seat_id
    WHERE move.made_by = 'person' AND move.id > %s
"""


class Failover(Lesson):
    """Neighbors at a table use different ports. The server behind the first is the one to die."""

    pages_reconnect = True

    def __init__(self, ports, rooms):
        super().__init__(ports[0], rooms)
        self.ports = ports
        self.database_pid = self._database.info.backend_pid
        self.killed_at = None
        # Each move's table, seat and count, and what was played.
        self.acknowledged = []
        self.lost = self.unacknowledged = None
        # When each move that got no reply was first sent, and how long it took in the end.
        self.resent = []
        self.last_moved_at = {}
        self._answered_at = defaultdict(list)
        self._players = []
        self._stranded = {}
        self._errors_before = {}
        (self._last_old_move,) = self.ask("SELECT COALESCE(MAX(id), 0) FROM tables_move")

    def ask(self, query):
        return self._database.execute(query).fetchone()

    async def kill(self, server):
        self._errors_before = {page: len(page.errors) for page in self.pages + self.boards}
        self._stranded = {each: each.page for each in self._players if self._is_hit(each.device)}
        self.killed_at = monotonic()
        await asyncio.to_thread(server.kill)

    def seconds_to_reconnect(self):
        """For each of the dead server's children, until they had a stream again; or None."""
        first = {}
        for page in self.pages:
            for at in page.connected_at:
                if at > self.killed_at:
                    first.setdefault(page.device, at - self.killed_at)
        return [first.get(player.device) for player in self._stranded]

    def catching_up(self):
        """By how each of their pages first heard from the other server, the seconds until it did.

        A page fetches only if nothing has redrawn it, and it has not been left for another game.
        """
        found = defaultdict(list)
        for player, page in self._stranded.items():
            heard = {
                "fetch": [at + took for at, took in page.refreshes],
                "move": self._answered_at[player],
                "stream": page.connected_at,
                "next game": [min(player.page.shown_at.values())] * (player.page is not page),
            }
            since = [
                (at, how) for how, times in heard.items() for at in times if at > self.killed_at
            ]
            at, how = min(since, default=(inf, "never"))
            found[how].append(at - self.killed_at)
        return found

    def moved_on(self):
        """How many of the dead server's children have since made a move."""
        return sum(self.last_moved_at.get(each, 0) > self.killed_at for each in self._stranded)

    async def end(self):
        await super().end()
        with self._connect() as database:
            rows = database.execute(_SAVED, [self._last_old_move]).fetchall()
        saved = {tuple(key): data for *key, data in rows}
        keys = {key for key, _data in self.acknowledged}
        # A lost move may have been asked for and made again, and so be acknowledged twice.
        self.lost = sum(saved.get(key) != data for key, data in dict(self.acknowledged).items())
        self.lost += len(self.acknowledged) - len(keys)
        self.unacknowledged = len(saved.keys() - keys)
        self.errors["acknowledged move lost"] = self.lost
        self.errors["move saved but never acknowledged"] = self.unacknowledged
        self.errors["page never caught up"] = len(self.catching_up()["never"])
        self.errors["child never reconnected"] = self.seconds_to_reconnect().count(None)
        for page in self.pages + self.boards:
            if self._is_hit(page.device):
                since = page.errors[self._errors_before.get(page, 0) :]
                self.errors.subtract(each for each in since if each in _CAUSED_BY_THE_KILL)
        self.errors = +self.errors

    def _is_hit(self, device):
        return device.port == self.ports[0]

    def _connect(self):
        given = connection.settings_dict
        address = {key.lower(): given[key] or None for key in ("HOST", "PORT", "USER", "PASSWORD")}
        return psycopg.connect(dbname=given["NAME"], autocommit=True, **address)

    def _revisions(self, *asked):
        return self._database.execute(REVISIONS.replace("?", "%s"), asked).fetchall()

    def _device(self, session, place):
        return Device(self.ports[place % len(self.ports)], sessionid=session)

    async def _seat(self, room, pk, door):
        players = await super()._seat(room, pk, door)
        self._players += players
        return players

    async def _send(self, mover, move):
        """As sending.js does: a move with no reply goes again once the page has had an answer."""
        sent_at, key = monotonic(), (mover.table_id, int(move["seat"]), int(move["count"]))
        try:
            reply = await mover.send(move)
        except NO_REPLY:
            if not self.killed_at:
                raise
            await asyncio.sleep(POLL_SECONDS)
            await mover.page.refresh()
            reply = await mover.send(move)
            self.resent.append((sent_at, monotonic() - sent_at))
        if reply.status == 200:
            self.acknowledged.append((key, to_data(from_data(move, Move))))
            self.last_moved_at[mover] = sent_at
            self._answered_at[mover].append(monotonic())
        return reply

    async def _play_again(self, player):
        try:
            await super()._play_again(player)
        except NO_REPLY:
            if not self.killed_at:
                raise
            await asyncio.sleep(POLL_SECONDS)  # and the child taps again

    async def _beacon(self, player, path, after):
        with suppress(*NO_REPLY):  # A browser does not send one again.
            await super()._beacon(player, path, after)
