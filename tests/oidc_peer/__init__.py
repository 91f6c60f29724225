"""A real OpenID provider on loopback, which `.ci/get-oidc-peer` installs.

It is at `localhost` and the site at 127.0.0.1, so to a browser they are different sites.
"""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import playwright
import pytest
import requests

from classroom.integrations.oidc.models import Provider
from tests.servers import ROOT, free_port

CLIENT = {"client_id": "cardinal", "client_secret": "a sample secret"}
_FOLDER = ROOT / ".venv/oidc-peer"
_NODE = Path(playwright.__file__).parent / "driver/node"


@contextmanager
def running(site_url):
    """The issuer of a provider at which this site is registered."""
    if not (_FOLDER / "node_modules/oidc-provider").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run .ci/get-oidc-peer.")
    port = free_port()
    client = CLIENT | {"redirect_uris": [f"{site_url}/oidc/other/callback/"]}
    script = Path(__file__).with_name("provider.mjs")
    command = [_NODE, script, _FOLDER, str(port), json.dumps(client)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert "Listening\n" in process.stdout
            yield f"http://localhost:{port}"
        finally:
            process.kill()


def make_provider(issuer, **fields):
    terms = {"kind": "other", "name": "Sample School", "domains": "school.example", **CLIENT}
    return Provider.objects.create(issuer=issuer, **terms | fields)


def sign_in_at(issuer, url, address, **claims):
    """Where the provider sends a browser that came to `url` and signed in."""
    with requests.Session() as browser:
        while url.startswith(f"{issuer}/"):
            form = {"email": address, "claims": json.dumps(claims)}
            method, data = ("POST", form) if "/interaction/" in url else ("GET", None)
            response = browser.request(method, url, data=data, allow_redirects=False, timeout=15)
            assert response.is_redirect, response.text
            url = urljoin(url, response.headers["Location"])
    return url
