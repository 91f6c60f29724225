"""Setting providers up, and Google's and Microsoft's claims. Nothing here may leave the process."""

import sys

import pytest
import requests

from classroom.integrations import Refused
from classroom.integrations.oidc.accounts import read_account
from classroom.integrations.oidc.models import Provider
from tests.cast import client_for, make_teacher
from tests.reading import mentions

TENANT = "11111111-2222-3333-4444-55555555555a"
TYPED = {"client_id": "id", "client_secret": "hush", "domains": "@School.example, kids.example"}
TYPED |= {"tenant": TENANT.upper(), "name": "Ours", "issuer": "https://id.school.example"}
TYPED |= {"is_on": "on"}
ADA = "ada@school.example"
CLAIMS = {
    "google": {"sub": "1", "email": ADA, "email_verified": True, "hd": "school.example"},
    "microsoft": {"iss": "ours", "oid": "1", "tid": TENANT, "preferred_username": ADA},
}


@pytest.fixture(autouse=True)
def contacts_nobody(monkeypatch):
    monkeypatch.setattr(requests.Session, "send", lambda *_, **__: pytest.fail("A request left."))


@pytest.fixture
def administrator(db):
    return client_for(make_teacher("Head", is_administrator=True))


def save(client, kind, **changes):
    return client.post(f"/teach/connections/oidc/{kind}/", TYPED | changes, follow=True)


def test_it_is_off_until_set_up(db, client):
    assert "Sign in with" not in client.get("/").text + client.get("/teach/sign-in/").text
    for path in ("/oidc/google/", "/oidc/google/callback/?code=1&state=1"):
        assert "turned off" in client.get(path).text


def test_without_the_library_the_other_ways_in_remain(administrator, client, monkeypatch):
    save(administrator, "google")
    assert "Sign in with Google" in client.get("/").text
    monkeypatch.setitem(sys.modules, "authlib", None)
    assert "Sign in with" not in client.get("/").text
    assert "turned off" in client.get("/oidc/google/").text


@pytest.mark.parametrize(
    ("kind", "issuer"),
    [
        ("google", "https://accounts.google.com"),
        ("microsoft", f"https://login.microsoftonline.com/{TENANT}/v2.0"),
        ("other", "https://id.school.example"),
    ],
)
def test_saving_keeps_the_secret_and_never_shows_it(administrator, kind, issuer):
    page = save(administrator, kind).text
    assert f'value="http://testserver/oidc/{kind}/callback/"' in page
    assert not mentions(page, "hush")
    save(administrator, kind, client_secret="")
    saved = Provider.objects.values_list("issuer", "client_secret", "domains").get()
    assert saved == (issuer, "hush", "school.example kids.example")


@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        ("microsoft", "tenant", "common"),
        ("google", "domains", ","),
        ("google", "domains", ADA),
        ("google", "client_secret", ""),
        ("other", "issuer", "http://id.school.example"),
    ],
)
def test_what_would_be_unsafe_is_not_saved(administrator, kind, field, value):
    assert list(save(administrator, kind, **{field: value}).context["form"].errors) == [field]
    assert not Provider.objects.exists()


def test_subjects_do_not_outlive_their_issuer(administrator, teacher):
    save(administrator, "other")
    identities = Provider.objects.get().identities
    identities.create(user=teacher.user, subject="1", address=ADA)
    save(administrator, "other", name="Renamed")
    assert identities.exists()
    save(administrator, "other", issuer="https://new.school.example")
    assert not identities.exists()


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("google", {"hd": None}),
        ("google", {"hd": "elsewhere.example"}),
        ("google", {"email_verified": "false"}),
        ("google", {"email": "ada@notschool.example"}),
        ("google", {"sub": None}),
        ("microsoft", {"tid": "another"}),
        ("microsoft", {"idp": "a guest’s home"}),
        ("microsoft", {"preferred_username": "ada@elsewhere.example", "email": ADA}),
    ],
)
def test_only_the_schools_own_accounts_count(kind, change):
    provider = Provider(kind=kind, tenant=TENANT, domains="school.example")
    account = read_account(provider, CLAIMS[kind])
    assert (account.subject, account.address) == ("1", ADA)
    with pytest.raises(Refused):
        read_account(provider, CLAIMS[kind] | change)
