"""A child who plays over HTTP, knowing only what the table's page shows."""

import re
from fractions import Fraction
from itertools import product
from operator import mul

from games.engine.arithmetic import Arithmetic
from games.engine.solver import most_cards, nearest
from tests.devices import LivePage, find

MISSES = 0.1
HINTS = 0.03
# In Quad the child looks at this many cards, and in Beat the Dealer is content to be this far off.
_GLANCE = 5
_NEAR_ENOUGH = 2


class Player:
    def __init__(self, device, rng):
        self.device = device
        self.rng = rng
        self.page = None

    async def open(self, path):
        await self.leave()
        self.sit_at(LivePage(self.device, await self.device.visit(path)))

    def sit_at(self, page):
        self.page = page
        self.table_id = int(find(r"/tables/(\d+)/", self.page.url))
        self.path = f"/tables/{self.table_id}/"

    async def leave(self):
        if self.page:
            await self.page.close()

    @property
    def is_awaited(self):
        return "data-awaited" in self.page.html

    @property
    def can_play_again(self):
        return 'id="again"' in self.page.html

    def choose_move(self):
        """The form to send: a tap, or a step, now and then wrong."""
        form = self.page.html.partition("</form>")[0]
        seat, count = find(r'data-count="(.*?)"', form).split(":")
        return {"seat": seat, "count": count, **_choose(form, self.rng)}

    async def send(self, move):
        return await self.page.post(f"{self.path}move/", move)

    async def play_again(self):
        reply = await self.page.post(f"{self.path}again/", {})
        assert reply.status == 200, f"Status {reply.status}"
        await self.open(reply.headers["hx-redirect"])


def _choose(form, rng):
    controls = set(re.findall(r'<button [^>]*?id="([\w-]+)"', form))
    if "cut" in controls:
        return {"kind": "cut"}
    if "under" in controls:
        return {"kind": "pick-side", "side": "under"}
    if "joker-1" in controls:
        return {"kind": "set-jokers", "value": rng.randint(1, 14)}
    if "deal" in controls:
        return {"kind": "deal"}
    if cards := re.findall(r'name="card" value="(\w+)"', form):
        return {"kind": "play-card", "card": rng.choice(cards)}
    if question := find(r'class="asked".*?>(.*?) =<', form):
        left, sign, right = question.replace("(", "").replace(")", "").split()
        return {"kind": "answer", "answer": _answer(_number(left), sign, _number(right), rng)}
    if "hint" in controls and rng.random() < HINTS:
        return {"kind": "hint"}
    return _calculate(form, controls, rng)


def _calculate(form, controls, rng):
    found = re.findall(r'data-piece="(\w+)" data-value="(.*?)"', form)[-_GLANCE:]
    pieces = {piece: _number(value) for piece, value in found}
    target = _number(find(r'(?s)class="target".*?<b[^>]*>(.*?)</b>', form))
    is_quad = 'class="game quad"' in form
    if "operation-3" in form or "typing-only" in form:
        return _with_products(form, controls, pieces, target, rng)
    distance, signs = _best_signs(list(pieces.values()), target, every_card=not is_quad)
    if is_quad and distance:
        return {"kind": "finish" if "finish" in controls else "pass"}
    if distance > _NEAR_ENOUGH and "take-card" in controls:
        return {"kind": "take-card"}
    terms = [(sign, piece) for sign, piece in zip(signs, pieces, strict=True) if sign]
    if len(terms) == 1:
        return {"kind": "finish"}
    (_, left), (sign, right) = sorted(terms, reverse=True)[:2]
    operation = "+" if sign > 0 else "-"
    if sign < 0 <= pieces[left] < pieces[right] and min(pieces.values()) >= 0:
        left, right = right, left  # Most skills have no negative steps.
    answer = _answer(pieces[left], operation, pieces[right], rng)
    return {"kind": "step", "left": left, "operation": operation, "right": right, "answer": answer}


def _with_products(form, controls, pieces, target, rng):
    """Where there are four signs, the child sees the best play as the solver does."""
    values = list(pieces.values())
    whole = all(value.denominator == 1 for value in (*values, target))
    arithmetic = Arithmetic.WHOLE if whole else Arithmetic.FRACTIONS
    solve = most_cards if 'class="game quad"' in form else nearest
    best = solve(values, target, arithmetic)
    if best is None or not best.steps:
        return {"kind": "finish" if "finish" in controls else "pass"}
    if "typing-only" in form:
        return {"kind": "type", "text": f"{best.expression} = {best.value}"}
    step = best.steps[0]
    left = next(piece for piece, value in pieces.items() if value == step.left)
    right = next(piece for piece, value in pieces.items() if value == step.right and piece != left)
    answer = str(step.result + (rng.random() < MISSES))
    operation = step.operation.value
    return {"kind": "step", "left": left, "operation": operation, "right": right, "answer": answer}


def _best_signs(values, target, *, every_card):
    """The least distance, and for each value whether to add it, subtract it or leave it (0)."""
    choices = product((1, -1) if every_card else (1, -1, 0), repeat=len(values))
    distance, _left_out, signs = min(
        (abs(sum(map(mul, signs, values)) - target), signs.count(0), signs)
        for signs in choices
        if 1 in signs
    )
    return distance, signs


def _answer(left, sign, right, rng):
    result = left + right if sign == "+" else left - right
    return str(result + (rng.random() < MISSES))


def _number(text):
    return Fraction(text.replace("−", "-"))
