"""Asking a platform who is at the browser, and checking its answer.

The checks use PyJWT directly. The LTI library's own would take a nonce twice, and a token with no
expiry, and would not look again for a key that is new.
"""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec
from django.core import signing
from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.people.models import Receipt

from .. import Refused
from .claims import Launch
from .models import Platform, PlatformError

LIFETIME = timedelta(minutes=10)
_CLOCKS_MAY_DIFFER = timedelta(minutes=1)
_KEYS_KEPT_SECONDS = 60 * 60
# Anyone can post a launch, and must not be able to make the site fetch keys without end.
_SECONDS_AFTER_FAILURE = 30


class Attempt(NamedTuple):
    """One trip to the platform and back. It travels, signed, as the `state`."""

    platform: Platform
    nonce: str
    # The Play button that began it, if the platform showed the link in a frame.
    button: str = ""

    @property
    def cookie(self) -> str:
        """Held only by the browser that set out."""
        return f"lti_{self.nonce[:16]}"


def find_platform(login: Mapping[str, str]) -> Platform:
    issuer, client_id = login.get("iss", ""), login.get("client_id")
    found = [
        platform
        for platform in Platform.objects.all()
        if platform.issuer == issuer and client_id in (None, platform.client_id)
    ]
    if len(found) != 1:
        cause = _("No one platform is set up with the issuer “%(issuer)s” and client ID “%(id)s”.")
        raise Refused(cause % {"issuer": issuer[:100], "id": (client_id or "")[:100]})
    if not login.get("login_hint"):
        raise Refused(_("The platform sent no login hint."))
    return found[0]


def begin(platform: Platform, login: Mapping[str, str], launch_url: str) -> tuple[Attempt, str]:
    """A new attempt, and the platform's address for it. Nothing is stored yet."""
    attempt = Attempt(platform, secrets.token_hex(24), login.get("window", ""))
    url = urlsplit(platform.login_url)
    query = dict(parse_qsl(url.query)) | {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": signing.dumps([platform.pk, attempt.nonce, attempt.button], salt=__name__),
        "nonce": attempt.nonce,
        **{name: login[name] for name in ("login_hint", "lti_message_hint") if name in login},
    }
    return attempt, url._replace(query=urlencode(query)).geturl()


def resume(state: str) -> Attempt:
    try:
        pk, *terms = signing.loads(state, salt=__name__, max_age=LIFETIME)
        return Attempt(Platform.objects.get(pk=pk), *terms)
    except (signing.BadSignature, Platform.DoesNotExist):
        raise Refused(_("The launch is too old, or did not begin here.")) from None


def verify(attempt: Attempt, token: str) -> Launch:
    import jwt

    platform = attempt.platform
    try:
        launch = msgspec.convert(_decode(platform, token), Launch)
    except jwt.ExpiredSignatureError:
        raise Refused(_("The launch has expired. If all do, check the server’s clock.")) from None
    except jwt.ImmatureSignatureError:
        raise Refused(_("The launch is from the future. Check the server’s clock.")) from None
    except (jwt.PyJWTError, msgspec.ValidationError, PlatformError) as error:
        raise Refused(_("The launch could not be checked: %(why)s") % {"why": error}) from None
    sole_audience = launch.aud in (platform.client_id, [platform.client_id])
    if launch.azp != platform.client_id and (launch.azp or not sole_audience):
        raise Refused(_("The launch is meant for another tool."))
    if launch.nonce != attempt.nonce:
        raise Refused(_("The launch answers another request."))
    if launch.deployment_id not in platform.deployment_ids.split():
        cause = _("The deployment ID “%(id)s” is not set up under Connections.")
        raise Refused(cause % {"id": launch.deployment_id})
    return launch


def use_up(attempt: Attempt) -> None:
    """Each attempt counts once, on whatever worker. Its receipt outlasts its state."""
    terms = {"expires_at": timezone.now() + LIFETIME + _CLOCKS_MAY_DIFFER}
    _receipt, first = Receipt.objects.get_or_create(terms, key=_digest(attempt.nonce))
    if not first:
        raise Refused(_("The launch has already been used."))


def _decode(platform: Platform, token: str) -> dict[str, Any]:
    """A key that does not fit may have been rotated, so the platform's keys are fetched afresh."""
    import jwt

    from .connection import fetch_keys

    jwt.get_unverified_header(token)  # What is no token at all is refused without a fetch.
    name = _digest(platform.keys_url)
    cached_keys, last_failure = f"lti-keys:{name}", f"lti-keys-failure:{name}"
    try:
        return _decode_with(cache.get(cached_keys), platform, token)
    except jwt.InvalidSignatureError:
        if cause := cache.get(last_failure):
            raise jwt.InvalidSignatureError(cause) from None
    try:
        key_set = fetch_keys(platform)
        cache.set(cached_keys, key_set, _KEYS_KEPT_SECONDS)
        return _decode_with(key_set, platform, token)
    except (jwt.InvalidSignatureError, PlatformError) as error:
        cache.set(last_failure, str(error), _SECONDS_AFTER_FAILURE)
        raise


def _decode_with(key_set: dict[str, Any] | None, platform: Platform, token: str) -> dict[str, Any]:
    import jwt

    key_id = jwt.get_unverified_header(token).get("kid")
    for key in jwt.PyJWKSet.from_dict(key_set).keys if key_set else []:
        if key.key_id == key_id and key.key_type == "RSA":
            return jwt.decode(
                token,
                key.key,
                algorithms=["RS256"],
                audience=platform.client_id,
                issuer=[platform.issuer],
                leeway=_CLOCKS_MAY_DIFFER,
                options={"require": ["exp", "iat"]},
            )
    raise jwt.InvalidSignatureError(_("It is not signed with one of the platform’s keys."))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
