"""A small learning platform on loopback, which holds a tool to what the specifications say.

Like Canvas, it counts submissions. Like Moodle, it locks grades and has a clock of its own.
Like both, it takes a message hint once.
"""

import json
import secrets
import threading
import time
from datetime import UTC, datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import urlopen

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
RESULT_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
COLUMN_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly"
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
GRADE_SCOPES = [SCORE_SCOPE, RESULT_SCOPE, COLUMN_SCOPE]
SUBMISSION = "https://canvas.instructure.com/lti/submission"
LEARNER = "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"
INSTRUCTOR = "http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"
PAGE_SIZE = 2
HANG_UP = "hang up"


@cache
def key_named(name):
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


class Peer:
    """It is at localhost, which to a browser is another site than Cardinal's 127.0.0.1."""

    client_id, deployment_id = "cardinal-client", "deployment-1"

    def __init__(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.server.peer = self
        self.url = f"http://localhost:{self.server.server_port}"
        self.reset()
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()

    def reset(self):
        self.key_name = "first"
        # Cardinal's address, or else its keys where it has no server.
        self.tool_url, self.tool_keys = "", []
        self.members = {
            "teacher": {"user_id": "teacher", "roles": [INSTRUCTOR], "name": "T Sample"}
        }
        self.links, self.scores, self.requests = [], [], []
        self.tokens, self.token_seconds = {}, 3600
        # What to answer instead of serving: a status, or HANG_UP. The second is by user.
        self.outage, self.objections = None, {}
        self.next_link = '<{}>; rel="next"'
        # Unused message hints, and the numbers of links that are deleted or whose column is locked.
        self.hints, self.deleted, self.locked = {}, set(), set()
        # By link and user: when each attempt was handed in, and when the grade last changed.
        self.submissions, self.modified = {}, {}
        self.attempts_allowed = None
        # If set, it dates a grade by its own clock, which is this many seconds fast.
        self.clock_ahead = None

    @property
    def settings(self):
        """What an administrator types into Cardinal."""
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("login", "token", "keys")}
        ids = {"client_id": self.client_id, "deployment_ids": self.deployment_id}
        return {"name": "Sample LMS", "address": self.url, "issuer": self.url} | urls | ids

    def add_learner(self, user_id, given_name, family_name="Sample", **more):
        names = {"given_name": given_name, "family_name": family_name}
        self.members[user_id] = {"user_id": user_id, "roles": [LEARNER], **names, **more}

    def add_link(self, key):
        """As deep linking would. Returns its number."""
        self.links.append(
            {"title": key, "custom": {"activity": key}, "lineItem": {"resourceId": key}}
        )
        return len(self.links) - 1

    def login_request(self, user_id, link):
        hint = secrets.token_hex()
        self.hints[hint] = link
        return {"iss": self.url, "login_hint": user_id, "lti_message_hint": hint}

    def column_url(self, number):
        return f"{self.url}/columns/{number}?course=1"

    def gradebook(self, number=0):
        return {score["userId"]: score.get("scoreGiven") for n, score in self.scores if n == number}

    def claims(self, user_id, link, nonce):
        """`link` is a link's number, "choose" for deep linking, or "menu" for the tool itself."""
        person = self.members[user_id]
        claims = {name: person.get(name) for name in ("name", "given_name", "family_name", "email")}
        claims |= {
            "iss": self.url,
            "aud": self.client_id,
            "sub": user_id,
            "nonce": nonce,
            "iat": int(time.time()),
            "exp": int(time.time()) + 300,
            f"{CORE}version": "1.3.0",
            f"{CORE}message_type": "LtiResourceLinkRequest",
            f"{CORE}deployment_id": self.deployment_id,
            f"{CORE}roles": person["roles"],
            f"{CORE}context": {"id": "course-1", "title": "Sample Math"},
            f"{CORE}lis": {"person_sourcedid": person.get("lis_person_sourcedid")},
            ROSTER: {"context_memberships_url": f"{self.url}/members"},
            GRADES: {"scope": GRADE_SCOPES, "lineitems": f"{self.url}/columns"},
        }
        if link == "choose":
            claims[f"{CORE}message_type"] = "LtiDeepLinkingRequest"
            claims[f"{LINKING}deep_linking_settings"] = {
                "deep_link_return_url": f"{self.url}/chosen",
                "accept_types": ["ltiResourceLink"],
                "accept_presentation_document_targets": ["iframe", "window"],
                "data": "to come back",
            }
            return claims
        claims[f"{CORE}resource_link"] = {"id": f"link-{link}"}
        if link != "menu":
            claims[f"{CORE}custom"] = self.links[int(link)]["custom"]
            claims[GRADES]["lineitem"] = self.column_url(link)
        return claims

    def sign(self, claims):
        return jwt.encode(claims, key_named(self.key_name), "RS256", {"kid": self.key_name})

    def from_the_tool(self, token, audience):
        keys = self.tool_keys
        if self.tool_url:
            with urlopen(f"{self.tool_url}/lti/keys/") as response:
                keys = json.load(response)["keys"]
        key = jwt.PyJWKSet(keys)[jwt.get_unverified_header(token)["kid"]]
        required = {"require": ["exp", "iat"]}
        return jwt.decode(token, key, audience=audience, issuer=self.client_id, options=required)


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_GET(self):
        self.peer, url = self.server.peer, urlsplit(self.path)
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.asked = dict(parse_qsl(url.query) + parse_qsl(self.body))
        name, *rest = url.path.strip("/").split("/")
        self.peer.requests.append(name)
        if self.peer.outage:
            self.fail(self.peer.outage)
        else:
            getattr(self, f"serve_{name}", lambda *rest: self.fail(404))(*rest)

    def do_POST(self):
        self.do_GET()

    def reply(self, content, status=200, **headers):
        is_page = isinstance(content, str)
        body = (content if is_page else json.dumps(content)).encode()
        self.send_response(status)
        headers["Content-Type"] = "text/html" if is_page else "application/json"
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def fail(self, status):
        if status != HANG_UP:
            extra = {429: {"Retry-After": 120}, 302: {"Location": "/keys"}}.get(status, {})
            self.reply({}, status, **extra)

    def post_on(self, action, fields):
        inputs = "".join(
            f'<input type="hidden" name="{name}" value="{escape(value)}">'
            for name, value in fields.items()
        )
        form = f'<form method="post" action="{escape(action)}">{inputs}</form>'
        self.reply(f"{form}<script>document.forms[0].submit()</script>")

    def serve_course(self, user_id, link):
        self.reply(f'<iframe src="/open/{user_id}/{link}" width="800" height="600"></iframe>')

    def serve_open(self, user_id, link):
        tool = self.peer.tool_url
        target = f"{tool}/lti/choose/" if link == "choose" else f"{tool}/lti/launch/"
        hints = self.peer.login_request(user_id, link)
        self.post_on(f"{tool}/lti/login/", hints | {"target_link_uri": target})

    def serve_login(self):
        asked, peer = self.asked, self.peer
        expected = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post"}
        expected |= {"prompt": "none", "client_id": peer.client_id}
        expected["redirect_uri"] = f"{peer.tool_url}/lti/launch/"
        link = peer.hints.pop(asked["lti_message_hint"], None)
        if link is None or not expected.items() <= asked.items():
            return self.fail(400)
        token = peer.sign(peer.claims(asked["login_hint"], link, asked["nonce"]))
        return self.post_on(asked["redirect_uri"], {"id_token": token, "state": asked["state"]})

    def serve_chosen(self):
        reply = self.peer.from_the_tool(self.asked["JWT"], self.peer.url)
        assert reply[f"{LINKING}data"] == "to come back"
        assert reply[f"{CORE}deployment_id"] == self.peer.deployment_id
        [item] = reply[f"{LINKING}content_items"]
        self.peer.links.append(item)
        self.reply(f"<h1>Added {escape(item['title'])}</h1>")

    def serve_keys(self):
        name = self.peer.key_name
        key = jwt.algorithms.RSAAlgorithm.to_jwk(key_named(name).public_key(), as_dict=True)
        self.reply({"keys": [key | {"kid": name, "alg": "RS256"}]})

    def serve_token(self):
        try:
            self.peer.from_the_tool(self.asked["client_assertion"], f"{self.peer.url}/token")
        except (jwt.PyJWTError, KeyError):
            return self.fail(400)
        token = secrets.token_hex()
        self.peer.tokens[token] = self.asked["scope"].split()
        return self.reply({"access_token": token, "expires_in": self.peer.token_seconds})

    def allows(self, scope):
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        return scope in self.peer.tokens.get(token, []) or self.fail(401)

    def page_of(self, rows, wrap):
        start = int(self.asked.get("From", 0))
        end = start + PAGE_SIZE
        url = f"{self.peer.url}{urlsplit(self.path).path}?{urlencode({'From': end})}"
        more = {"Link": self.peer.next_link.format(url)} if rows[end:] else {}
        self.reply(wrap(rows[start:end]), **more)

    def serve_members(self):
        if self.allows(ROSTER_SCOPE):
            self.page_of(list(self.peer.members.values()), lambda rows: {"members": rows})

    def serve_columns(self, number=None, ending=""):
        if number and int(number) in self.peer.deleted:
            self.fail(404)
        elif ending == "scores" and self.asked["course"] == "1":
            self.take_score(int(number))
        elif ending == "results":
            self.give_results(int(number))
        elif self.allows(COLUMN_SCOPE):
            links = [(n, it) for n, it in enumerate(self.peer.links) if n not in self.peer.deleted]
            self.page_of(
                [{"id": self.peer.column_url(n), **it["lineItem"]} for n, it in links], list
            )

    def give_results(self, number):
        """Out of 10, as if the teacher had changed the column's points."""
        if self.allows(RESULT_SCOPE):
            results = [
                {"userId": user_id, "resultScore": score and score / 10, "resultMaximum": 10}
                for user_id, score in self.peer.gradebook(number).items()
            ]
            self.page_of(results, list)

    def take_score(self, number):
        if not self.allows(SCORE_SCOPE):
            return None
        score = json.loads(self.body)
        if objection := self.peer.objections.get(score["userId"]):
            return self.fail(objection)
        when = datetime.fromisoformat(score["timestamp"])
        typed = self.headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json"
        if not (typed and when.tzinfo and "." in score["timestamp"]):
            return self.fail(400)
        peer, cell = self.peer, (number, score["userId"])
        is_graded = score["userId"] in peer.gradebook(number)
        if is_graded and peer.modified.get(cell, 0) >= int(when.timestamp()):
            return self.fail(409)
        if number in peer.locked:
            return self.fail(500)
        if score.get(SUBMISSION, {}).get("new_submission", True):
            attempts = peer.submissions.setdefault(cell, [])
            if len(attempts) == peer.attempts_allowed:
                return self.fail(422)
            if score["activityProgress"] != "Initialized":
                told = score.get("submission", {}).get("submittedAt")
                attempts.append(datetime.fromisoformat(told) if told else datetime.now(UTC))
        by_its_clock = peer.clock_ahead is not None
        peer.modified[cell] = int(
            time.time() + peer.clock_ahead if by_its_clock else when.timestamp()
        )
        peer.scores.append((number, score))
        return self.reply({})
