"""Children at their daily practice, from Home through one hand after another."""

import asyncio
import json
import re
from collections import defaultdict
from html import unescape
from random import Random
from time import monotonic

from tests.devices import LivePage, find
from tests.player import MISSES, Player

from .lesson import Lesson

_STAMP = r'name="form_stamp" value="(.*?)"'
_AT_ONCE, _LONGEST_WAIT, BETWEEN_HANDS = 5, 30, 4


def cards_in(html):
    """The answer and number of each card that is still to be played."""
    pattern = r'(?s)data-answer="([^"]*)" data-says[^>]*>\s*<input[^>]*? value="(\d+)"'
    return [(unescape(answer), card) for answer, card in re.findall(pattern, html)]


class Morning(Lesson):
    """`children` are their sessions. They arrive evenly over `arrival` seconds."""

    def __init__(self, port, rooms, children, arrival):
        super().__init__(port, rooms)
        self.children, self.arrival = children, arrival
        # By what the child was waiting for: when they tapped, and how long until the page had come.
        self.waits = defaultdict(list)
        self.answers = 0  # that the server acknowledged

    async def begin(self):
        await self._open_boards_and_follow()
        in_any_order = Random(0).sample(self.children, len(self.children))
        for place, session in enumerate(in_any_order):
            player = Player(self._device(session, place), Random(place))
            self._start(self._practice(player, after=self.arrival * place / len(self.children)))

    async def _practice(self, player, after):
        await asyncio.sleep(after)
        while self._playing:
            try:
                home = await self._go(player, "Home", "/")
                await asyncio.sleep(1)
                await self._go(player, "Starting", "/practice/go/?more=1", home)
                while self._playing:
                    await self._play_a_hand(player)
                    await asyncio.sleep(BETWEEN_HANDS)
                    if self._playing:
                        game = player.rng.choice(["war", "salute"])
                        await self._go(player, "Next", f"/practice/go/?more=1&game={game}", "")
            except Exception as error:  # Counted, so that a child cannot fall silent unnoticed.
                self.errors[repr(error)] += 1
                await asyncio.sleep(self.seconds_a_move)

    async def _play_a_hand(self, player):
        """As outbox.js does: a miss and the last card go at once, and the rest in fives."""
        html, unsent, first_unsent_at = player.page.html, [], 0
        count = int(find(r'data-count="\d+:(\d+)"', html))
        cards = cards_in(html)
        for answer, card in cards:
            for text in ["987"] * (player.rng.random() < MISSES) + [answer]:
                seconds = self.seconds_a_move * player.rng.uniform(0.5, 1.5)
                if unsent and monotonic() + seconds > first_unsent_at + _LONGEST_WAIT:
                    early = max(first_unsent_at + _LONGEST_WAIT - monotonic(), 0)
                    await asyncio.sleep(early)
                    count += await self._send_answers(player, count, unsent, foreseen=True)
                    await asyncio.sleep(max(seconds - early, 0))
                else:
                    await asyncio.sleep(seconds)
                if not self._playing:
                    return
                first_unsent_at = first_unsent_at if unsent else monotonic()
                timing = {"thought": round(600 * seconds), "spent": round(1000 * seconds)}
                unsent.append({"kind": "problem", "card": card, "answer": text, **timing})
                needs_reply = text == "987" or card == cards[-1][1]
                if needs_reply or len(unsent) >= _AT_ONCE:
                    count += await self._send_answers(
                        player, count, unsent, foreseen=not needs_reply
                    )

    async def _send_answers(self, player, count, unsent, *, foreseen):
        form = {"seat": 0, "count": count, "moves": json.dumps(unsent)}
        form |= {"since": player.page.revision} if foreseen else {}
        sent, sent_at = len(unsent), monotonic()
        unsent.clear()
        self._unanswered.add(player)
        reply = await player.send(form)
        self._unanswered.remove(player)
        assert reply.status in (200, 204), f"Status {reply.status} for answers"
        self.moves.append((sent_at, monotonic() - sent_at))
        self.answers += sent
        return sent

    async def _go(self, player, what, path, html=None):
        """Follow a tap to its page, which then opens a stream of its own. With `html`, it posts."""
        tapped_at = monotonic()
        form = None if html is None else {"form_stamp": re.findall(_STAMP, html)[:1]}
        reply = await player.device.request(path, form)
        while reply.status == 302:
            reply = await player.device.request(path := reply.headers["location"])
        assert reply.status == 200, f"Status {reply.status} for {what}"
        self.waits[what].append((tapped_at, monotonic() - tapped_at))
        await player.leave()
        player.page = page = LivePage(player.device, reply.text)
        self.pages.append(page)
        page.follow()
        if 'id="game"' in reply.text:
            player.sit_at(page)
        return reply.text
