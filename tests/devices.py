"""A browser reduced to its requests, so cheap that one process can be a whole school of them."""

import asyncio
import json
import re
import zlib
from html import unescape
from random import random
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlencode

# What a request raises when its server has gone.
NO_REPLY = (OSError, asyncio.IncompleteReadError)
# As in static/live/live.js.
POLL_SECONDS = 1
SETTLE_SECONDS = 0.03
_NO_REPLY_BEHIND_A_PROXY = (502, 504)

_USUAL_HEADERS = (
    "Accept: */*\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: en-US,en;q=0.9\r\n"
    "User-Agent: Mozilla/5.0 (X11; CrOS x86_64) AppleWebKit/537.36 (KHTML, like Gecko)\r\n"
)


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


def run_to_end(job):
    """`asyncio.run`, also after a browser test has left Playwright's loop marked as running."""
    playwrights = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        return asyncio.run(job)
    finally:
        asyncio._set_running_loop(playwrights)


def find(pattern, html, default=None):
    """What the pattern's group first matches."""
    match = re.search(pattern, html)
    return unescape(match[1]) if match else default


class Device:
    """Cookies and kept-alive connections to a server on this machine."""

    def __init__(self, port, **cookies):
        self.port = port
        self.cookies = cookies
        self._idle = []

    async def request(self, path, form=None, *, htmx=False):
        """GET, or with a form POST."""
        reader, writer = self._idle.pop() if self._idle else await self._connect()
        try:
            writer.write(self._message(path, form, htmx))
            status, headers = await self._read_head(reader)
            body = await reader.readexactly(int(headers.get("content-length", 0)))
        except BaseException:
            writer.close()
            raise
        self._idle.append((reader, writer))
        if status in _NO_REPLY_BEHIND_A_PROXY:
            self.hang_up()
            raise ConnectionError(f"Status {status}")
        if "content-encoding" in headers:
            body = zlib.decompress(body, wbits=31)
        return Reply(status, headers, body.decode(errors="replace"))

    async def visit(self, path, form=None):
        """The page that this leads to, which must be a good one."""
        reply = await self.request(path, form)
        while reply.status == 302:
            reply = await self.request(reply.headers["location"])
        assert reply.status == 200, f"Status {reply.status}"
        return reply.text

    async def events(self, url):
        """The revisions that a stream announces, and as text any partials that it brings."""
        reader, writer = await self._connect()
        try:
            writer.write(self._message(url, None, False))
            status, _headers = await self._read_head(reader)
            assert status == 200, f"Status {status}"
            heard = b""
            # A proxy may end a chunk anywhere in a partial.
            while size := int(await reader.readuntil(b"\r\n"), 16):
                heard += (await reader.readexactly(size + 2))[:-2]
                *events, heard = heard.split(b"\n\n")
                for event in events:
                    yield json.loads(event.partition(b"data:")[2])
            raise ConnectionError("The stream has ended.")
        finally:
            writer.close()

    async def sign_in_child(self, class_code, student_id, pictures):
        await self.visit("/")
        await self.visit("/join/", {"code": class_code})
        await self.visit(f"/sign-in/{student_id}/")
        await self.visit(f"/sign-in/{student_id}/", {"picture": pictures.split()})

    async def sign_in_teacher(self, username, password):
        await self.visit("/teach/sign-in/")
        await self.visit("/teach/sign-in/", {"username": username, "password": password})

    @property
    def is_signed_in(self):
        return "sessionid" in self.cookies

    def hang_up(self):
        while self._idle:
            self._idle.pop()[1].close()

    def _connect(self):
        return asyncio.open_connection("127.0.0.1", self.port)

    def _message(self, path, form, htmx):
        host = f"127.0.0.1:{self.port}"
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        head = f" {path} HTTP/1.1\r\nHost: {host}\r\nCookie: {cookies}\r\n{_USUAL_HEADERS}"
        if htmx:
            head += f"HX-Request: true\r\nHX-Target: live\r\nHX-Current-URL: http://{host}/\r\n"
        if form is None:
            return f"GET{head}\r\n".encode()
        body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"], **form}, doseq=True)
        return (
            f"POST{head}Origin: http://{host}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
        ).encode()

    async def _read_head(self, reader):
        first, *lines = (await reader.readuntil(b"\r\n\r\n"))[:-4].decode().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
        return int(first.split()[1]), headers


class LivePage:
    """A page with a live region. After `follow` it keeps itself up to date as live.js does."""

    def __init__(self, device, html):
        self.device = device
        self.url = find(r'data-live-url="(.*?)"', html)
        self.stream_url = find(r'data-live-stream="(.*?)"', html)
        self.every = int(find(r'data-live-every="(\d+)"', html, 0)) / 1000
        self.polling = not self.stream_url
        self.revision = self._announced = -1
        # When each revision was first shown, and how long each refresh took.
        self.shown_at = {}
        self.refreshes = []
        self.errors = []
        # When each of its streams first spoke.
        self.connected_at = []
        self._sending = False
        self._refreshed_at = monotonic() - self.every
        self._settled_at = 0
        self._bell = asyncio.Event()
        self._tasks = []
        self._show(html[html.index("data-live-url") :])

    def follow(self, *, reconnect=False):
        """Unless it may `reconnect`, a page that loses its stream polls from then on."""
        jobs = [
            self._keep_fresh(),
            self._keep_time(),
            *([self._listen(reconnect)] if self.stream_url else []),
        ]
        self._tasks = [asyncio.create_task(job) for job in jobs]

    async def close(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def refresh(self, *, whatever_is_shown=False):
        started = self._refreshed_at = monotonic()
        url = f"{self.url}{'&' if '?' in self.url else '?'}since={self.revision}"
        reply = await self.device.request(self.url if whatever_is_shown else url, htmx=True)
        self.refreshes.append((started, monotonic() - started))
        if reply.status == 200 and not self._sending:
            self._show(reply.text)
        elif reply.status not in (200, 204):
            self.errors.append(f"refresh: status {reply.status}")
        return reply

    async def post(self, path, form):
        self._sending = True
        try:
            reply = await self.device.request(path, form, htmx=True)
        finally:
            self._sending = False
            self._settled_at = monotonic() + SETTLE_SECONDS
            self._bell.set()
        self.revision = int(reply.headers.get("revision", self.revision))
        self._show(reply.text)
        return reply

    def _show(self, html):
        revision = int(find(r'data-revision="(\d+)"', html, -2))
        if revision >= self.revision:
            self.html, self.revision, self._drawn_at = html, revision, monotonic()
            self.shown_at.setdefault(revision, monotonic())

    async def _listen(self, reconnect):
        await self._hear_out()
        while reconnect:
            await asyncio.sleep(POLL_SECONDS * (1 + random()))
            await self._hear_out()

    async def _hear_out(self):
        heard = False
        try:
            async for revision in self.device.events(f"{self.stream_url}&partials"):
                if isinstance(revision, str):
                    if not self._sending:
                        self._show(revision)
                    continue
                if not heard:
                    self.connected_at.append(monotonic())
                heard, self.polling, self._announced = True, False, revision
                self._bell.set()
        except (*NO_REPLY, AssertionError):
            self.errors.append("stream lost")
            self.polling = True
            self._bell.set()

    async def _keep_time(self):
        """A board also asks by the clock, which starts again whenever it is redrawn."""
        while seconds := int(find(r'hx-trigger="every (\d+)s"', self.html, 0)):
            await asyncio.sleep(self._drawn_at + seconds - monotonic())
            if monotonic() >= self._drawn_at + seconds:
                self._drawn_at = monotonic()
                await self.refresh(whatever_is_shown=True)

    async def _keep_fresh(self):
        fruitless = False
        while True:
            self._bell.clear()
            behind = self._announced > self.revision
            gap = self.every if behind and not fruitless else max(self.every, POLL_SECONDS)
            wait = max(self._refreshed_at + gap, self._settled_at) - monotonic()
            if self._sending or not (behind or self.polling):
                await self._bell.wait()
            elif wait > 0.001:
                await asyncio.sleep(wait)
            else:
                try:
                    fruitless = (await self.refresh()).status != 200
                except NO_REPLY:
                    fruitless = True
                    self.errors.append("refresh: no reply")
                self._settled_at = monotonic() + SETTLE_SECONDS
