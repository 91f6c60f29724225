"""Classes in a rally: each child at their hands and votes, and each teacher's projector."""

import asyncio
from collections import defaultdict
from itertools import islice
from math import inf
from random import Random
from time import monotonic

from tests.devices import find
from tests.player import MISSES, Player

from .morning import BETWEEN_HANDS, Morning, cards_in

_PACES = (2.5, 4, 5, 6, 12)  # seconds for an answer, which the children take in turn
_UNWATCHED = 5  # the last seconds of a run that is cut short


class Friday(Morning):
    def __init__(self, port, rooms, children):
        super().__init__(port, rooms, children, arrival=0)
        # By class: when each right first try was sent, and when the projector showed what count.
        self.sent, self.shown = defaultdict(list), defaultdict(list)

    async def begin(self):
        sessions = iter(self.children)
        for room in self.rooms:
            self._start(self._counted(self._run(room, list(islice(sessions, len(room.students))))))

    def delays(self):
        """During a vote the count is not shown, and any drawing has the answer's points."""
        for pk, times in self.sent.items():
            for number, sent_at in enumerate(sorted(times), 1):
                shown = (at for at, count in self.shown[pk] if at > sent_at and count >= number)
                if sent_at < self.shown[pk][-1][0] - _UNWATCHED:
                    yield next(shown, inf) - sent_at

    async def _counted(self, job):
        try:
            await job
        except Exception as error:  # So that nobody can fall silent unnoticed.
            self.errors[repr(error)] += 1

    async def _run(self, room, sessions):
        pk, teacher = room.school_class.pk, Player(self._device(room.teacher_session, 0), Random())
        await teacher.device.visit(f"/teach/classes/{pk}/live/")
        await self._go(teacher, "Starting", f"/teach/classes/{pk}/rally/start/", "")
        for place, session in enumerate(sessions):
            player = Player(self._device(session, place), Random(session))
            self._start(self._counted(self._take_part(player, pk, _PACES[place % len(_PACES)])))
        html = teacher.page.html
        while wait := _timer(html):
            await asyncio.sleep(wait)
            html = (await teacher.device.request(teacher.page.url, htmx=True)).text
            self.shown[pk].append((monotonic(), float(find(r"Together, (\d+)", html, inf))))

    async def _take_part(self, player, pk, pace):
        await self._go(player, "Arriving", "/")
        while self._playing and "data-rounds" in (html := player.page.html):
            due = monotonic() + _timer(html)
            if 'data-rounds="between"' in html:
                if vote := find(r'id="higher".*?hx-post="(.*?)"', html):
                    await asyncio.sleep(player.rng.uniform(1, 10))
                    reply = await player.device.request(vote, {}, htmx=True)
                    await player.device.request(reply.headers["location"], htmx=True)
            elif cards := cards_in(html):
                if await self._play_cards(player, pk, cards, pace, due):
                    continue
            elif monotonic() + BETWEEN_HANDS < due:
                await asyncio.sleep(BETWEEN_HANDS)
                await self._go(player, "Next", "/rally/", "")
                continue
            await asyncio.sleep(due - monotonic())
            if "hx-redirect" in (await player.page.refresh(whatever_is_shown=True)).headers:
                return

    async def _play_cards(self, player, pk, cards, pace, due):
        """Whether the hand was played out before the round ended."""
        count = int(find(r'data-count="\d+:(\d+)"', player.page.html))
        missed = find(r'data-missed="(\d+)"', player.page.html)
        for answer, card in sorted(cards, key=lambda pair: pair[1] != missed):
            texts = ["987"] * (card != missed and player.rng.random() < MISSES) + [answer]
            for text in texts:
                seconds = pace * player.rng.uniform(0.5, 1.5)
                if monotonic() + seconds > due:
                    return False
                await asyncio.sleep(seconds)
                if not self._playing:
                    return False
                if len(texts) == 1 and card != missed:
                    self.sent[pk].append(monotonic())
                timing = {"thought": round(600 * seconds), "spent": round(1000 * seconds)}
                move = {"kind": "problem", "card": card, "answer": text, **timing}
                foreseen = text == answer and card != cards[-1][1]
                count += await self._send_answers(player, count, [move], foreseen=foreseen)
        return True


def _timer(html):
    return int(find(r'hx-trigger="every (\d+)ms"', html, 0)) / 1000
