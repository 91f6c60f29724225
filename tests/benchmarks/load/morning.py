"""Children at their daily practice, from Home through the warm-up to their games."""

import asyncio
from collections import defaultdict
from random import Random
from time import monotonic

from games.engine.expressions import value_of
from games.engine.typed import read_calculation
from tests.devices import LivePage, find
from tests.player import MISSES, Player

from .lesson import Lesson

_STAMP = r'name="form_stamp" value="(.*?)"'


class Morning(Lesson):
    """`children` are their sessions. They arrive evenly over `arrival` seconds."""

    def __init__(self, port, rooms, children, arrival):
        super().__init__(port, rooms)
        self.children, self.arrival = children, arrival
        # By what the child was waiting for: when they tapped, and how long until the page had come.
        self.waits = defaultdict(list)

    async def begin(self):
        await self._open_boards_and_follow()
        in_any_order = Random(0).sample(self.children, len(self.children))
        for place, session in enumerate(in_any_order):
            player = Player(self._device(session, place), Random(place))
            self._start(self._practice(player, after=self.arrival * place / len(self.children)))

    async def _practice(self, player, after):
        """Something every few seconds. A child who is kept waiting makes up for it."""
        due, step, html, path = monotonic() + after, self._go_home, "", "/"
        while True:
            await asyncio.sleep(due - monotonic())
            if not self._playing:
                return
            due += self.seconds_a_move * player.rng.uniform(0.5, 1.5)
            self._unanswered.add(player)
            try:
                path, html = await step(player, path, html)
                step = self._next_step(html)
                if step == self._start_day:
                    due = monotonic() + 1
            except Exception as error:  # Counted, so that a child cannot fall silent unnoticed.
                self.errors[repr(error)] += 1
                step = self._go_home
            self._unanswered.remove(player)

    def _next_step(self, html):
        if 'id="game"' in html:
            return self._play_on
        if 'class="two-cards"' in html:
            return self._answer
        return self._start_day if 'id="practice"' in html else self._ask_for_more

    async def _go_home(self, player, _path, _html):
        return await self._go(player, "Home", "/")

    async def _start_day(self, player, _path, html):
        return await self._go(player, "Starting", "/practice/go/", {}, html)

    async def _ask_for_more(self, player, _path, html):
        return await self._go(player, "Starting", "/practice/go/?more=1", {}, html)

    async def _answer(self, player, path, html):
        text = find(r'id="answer".*? aria-label="(.*?) ="', html)
        answer = value_of(read_calculation(text).claims[0].expression)
        slips = 'id="skip"' in html and player.rng.random() < MISSES
        return await self._go(player, "A question", path, {"answer": str(answer + slips)}, html)

    async def _play_on(self, player, path, html):
        if 'id="onward"' in (shown := player.page.html):
            self._start(self._beacon(player, f"{path}away/", after=0))
            button = shown[shown.index('id="onward"') :]
            return await self._go(player, "Next", find(r'hx-post="(.*?)"', button), {}, button)
        move, sent_at = player.choose_move(), monotonic()
        reply = await player.send(move)
        assert reply.status == 200, f"Status {reply.status} for a move: {move['kind']}"
        self.moves.append((sent_at, monotonic() - sent_at))
        return path, html

    async def _go(self, player, what, path, form=None, html=""):
        """Follow a tap to its page, which then opens a stream of its own."""
        tapped_at = monotonic()
        form = None if form is None else {**form, "form_stamp": find(_STAMP, html)}
        reply = await player.device.request(path, form)
        while reply.status == 302:
            reply = await player.device.request(path := reply.headers["location"])
        assert reply.status == 200, f"Status {reply.status} for {what}"
        at_table = 'id="game"' in reply.text
        self.waits["Dealing a game" if at_table else what].append(
            (tapped_at, monotonic() - tapped_at)
        )
        await player.leave()
        page = LivePage(player.device, reply.text)
        self.pages.append(page)
        page.follow()
        if at_table:
            player.sit_at(page)
            self._start(self._beacon(player, f"{path}working/", after=2))
        else:
            player.page = page
        return path, reply.text
