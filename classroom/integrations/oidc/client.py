"""The code flow, through Authlib. Only this module contacts a provider."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from classroom.people.links import site_url

from .. import Refused
from .accounts import Account, read_account
from .models import Provider

_TIMEOUT_SECONDS = 10


class ExchangeFailed(Refused):
    """Talking to the provider went wrong, so nothing is known of the account."""


def begin(request: HttpRequest, provider: Provider) -> str:
    """The provider's sign-in page. The state, nonce and PKCE verifier go in the session."""
    # Devices are shared, so the provider must not quietly answer for whoever came last.
    options = {"prompt": "login" if provider.kind == Provider.Kind.OTHER else "select_account"}
    if provider.kind == Provider.Kind.GOOGLE:
        options["hd"] = "*" if " " in provider.domains else provider.domains
    with _plain_errors():
        back = site_url(request, provider.callback_path)
        return str(_client(provider).authorize_redirect(request, back, **options).url)


def finish(request: HttpRequest, provider: Provider) -> Account:
    issuers = [provider.issuer]
    if provider.kind == Provider.Kind.GOOGLE:
        issuers.append(provider.issuer.removeprefix("https://"))  # Google uses both.
    with _plain_errors():
        client = _client(provider)
        token = client.authorize_access_token(request, claims_options={"iss": {"values": issuers}})
        if "id_token" not in token:
            raise ExchangeFailed(_("The provider sent no ID token."))
        claims = token["userinfo"]
        if provider.kind == Provider.Kind.OTHER and "email" not in claims:
            claims = client.userinfo(token=token)
    return read_account(provider, claims)


def _client(provider: Provider) -> Any:
    """A new one each time, which reads the provider's present keys."""
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        provider.kind,
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        issuer=provider.issuer,
        server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid email profile",
            "code_challenge_method": "S256",
            "default_timeout": _TIMEOUT_SECONDS,
        },
    )


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Whatever goes wrong in talking to the provider becomes an `ExchangeFailed`."""
    import requests
    from authlib.common.errors import AuthlibBaseError
    from joserfc.errors import JoseError

    try:
        yield
    except (AuthlibBaseError, JoseError) as error:
        causes = {
            "access_denied": _("The sign-in was canceled, or the provider does not allow it."),
            "invalid_client": _("The provider does not accept the client ID and secret."),
            "mismatching_state": _("That sign-in is too old, or was begun in another browser."),
        }
        other = _("The provider’s answer was not accepted: %(error)s") % {"error": error}
        raise ExchangeFailed(causes.get(error.error or "", other[:300])) from error
    except requests.HTTPError as error:
        text = _("The provider answered with an error. Check the issuer or tenant: %(error)s")
        raise ExchangeFailed(text % {"error": error}) from error
    except requests.exceptions.SSLError as error:
        raise ExchangeFailed(_("The server does not trust the provider’s certificate.")) from error
    except (requests.ConnectionError, requests.Timeout) as error:
        raise ExchangeFailed(_("The server could not reach the provider.")) from error
    # What Authlib raises on a document that lacks a part, or has another shape.
    except (OSError, AttributeError, KeyError, RuntimeError, TypeError, ValueError) as error:
        raise ExchangeFailed(_("What answered is not an OpenID Connect provider.")) from error
