"""A platform and a course, and launches without a browser."""

import html
import re
from datetime import timedelta
from functools import cache
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from django.core.cache import cache as kept
from django.utils import timezone

from classroom.integrations.lti import keys
from classroom.integrations.lti.models import Course, Platform, Score, ToolKey
from tests.classroom.integrations.lti.peer import GRADE_SCOPES, Peer

_one_peer = cache(Peer)
# Making a key is slow, so one serves the whole run.
_tool_key = {}


def shared_peer():
    kept.clear()
    _one_peer().reset()
    return _one_peer()


def make_platform(peer):
    key = ToolKey.objects.create(**_tool_key) if _tool_key else keys.current()
    _tool_key.update(public_pem=key.public_pem, private_pem=key.private_pem)
    peer.tool_keys = keys.published()
    return Platform.objects.create(kind="other", **peer.settings)


def make_course(peer, platform, school_class, title="Sample Math"):
    return platform.courses.create(
        context_id="course-1",
        title=title,
        school_class=school_class,
        members_url=f"{peer.url}/members",
        line_items_url=f"{peer.url}/columns",
        scopes=GRADE_SCOPES,
    )


def set_out(client, peer, user_id, link="menu"):
    """The state, and the claims with which the platform would answer."""
    hints = {"iss": peer.url, "login_hint": user_id}
    response = client.post("/lti/login/", hints, headers={"Sec-Fetch-Dest": "document"})
    return answer(peer, response, user_id, link)


def answer(peer, response, user_id, link):
    asked = dict(parse_qsl(urlsplit(response.url).query))
    return asked["state"], peer.claims(user_id, link, asked["nonce"])


def come_back(client, state, token):
    return client.post("/lti/launch/", {"state": state, "id_token": token, "again": 1})


def launch(client, peer, user_id, link="menu", changes=None):
    """A change to None leaves that claim out."""
    state, claims = set_out(client, peer, user_id, link)
    claims = {
        name: value for name, value in (claims | (changes or {})).items() if value is not None
    }
    return come_back(client, state, peer.sign(claims))


def hidden(response, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', response.text)[1])


def signed_in_as(client):
    return int(client.session.get("_auth_user_id", 0))


def time_passes():
    for model in Course, Score:
        model.objects.update(retry_at=timezone.now())


def later(**how_long):
    """Cardinal's clock, while this lasts."""
    return patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(**how_long))


def arrivals(peer):
    return [(score["userId"], score.get("scoreGiven")) for _column, score in peer.scores]
