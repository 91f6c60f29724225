import json
import subprocess
import sys

import pytest
from django.urls import reverse

from classroom.integrations.lti.courier import Courier
from classroom.integrations.lti.models import Platform, ToolKey
from tests.cast import client_for, make_teacher
from tests.classroom.integrations.lti.peer import RESULT_SCOPE
from tests.servers import ROOT, environment

TYPED = {
    "name": "LMS",
    "address": "https://lms.example/",
    "client_id": "1",
    "deployment_ids": "2, 3",
}


@pytest.fixture
def administrator(db):
    return client_for(make_teacher("Administrator", is_administrator=True))


@pytest.mark.parametrize("kind", Platform.Kind.values)
def test_each_page_shows_the_public_addresses_to_paste(administrator, settings, kind):
    settings.SITE_URL = "https://cardinal.example"
    page = administrator.get(reverse("lti:add", args=[kind]))
    for name in "login", "launch", "choose", "keys":
        assert f"https://cardinal.example/lti/{name}/" in page.text
    assert "CARDINAL_PUBLIC_URL" not in page.text
    assert json.loads(page.context["tool"].canvas_json)["public_jwk_url"].endswith("/lti/keys/")


@pytest.mark.parametrize(
    ("kind", "advice"),
    [
        ("moodle", ["cURL blocked hosts list", "cURL allowed ports list"]),
        ("canvas", ["Other address", "canvas.test.instructure.com", "not enrolled", RESULT_SCOPE]),
    ],
)
def test_the_steps_name_what_stops_a_first_launch(administrator, kind, advice):
    page = administrator.get(reverse("lti:add", args=[kind])).text
    assert [words for words in advice if words not in page] == []


def test_a_known_platform_needs_only_its_address_and_ids(administrator):
    add = reverse("lti:add", args=["moodle"])
    administrator.post(add, TYPED)
    platform = Platform.objects.get()
    assert platform.issuer == "https://lms.example"
    assert platform.token_url == "https://lms.example/mod/lti/token.php"
    assert platform.deployment_ids.split() == ["2", "3"]
    assert "already set up" in administrator.post(add, TYPED).text


@pytest.mark.parametrize(
    "address", ["http://lms.example", "lms.example", "https://a;b@lms.example"]
)
def test_an_address_must_be_plain_https(administrator, address):
    page = administrator.post(reverse("lti:add", args=["moodle"]), TYPED | {"address": address})
    assert "address" in page.context["form"].errors


def test_the_connection_test_says_what_works(administrator, peer, platform):
    test = reverse("lti:test", args=[platform.pk])
    assert administrator.post(test, follow=True).text.count(": working.") == 3
    peer.tool_keys = []
    page = administrator.post(test, follow=True).text
    assert (page.count(": working."), page.count("Check the client ID")) == (1, 2)


def test_with_nothing_set_up_nothing_is_done(
    administrator, course, client, django_assert_num_queries
):
    administrator.post(reverse("lti:remove", args=[course.platform_id]))
    assert client.get("/lti/keys/").json() == {"keys": []}
    assert not ToolKey.objects.exists()
    with django_assert_num_queries(1):
        Courier().do_round()


WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(dict.fromkeys("pylti1p3 jwt jwcrypto requests cryptography authlib".split()))
import django
django.setup()
from django.core.management import call_command
from django.test import Client
from tests.cast import make_class, make_teacher
call_command("migrate", verbosity=0)
teacher = make_teacher("Administrator", is_administrator=True)
client = Client(SERVER_NAME="localhost")
client.force_login(teacher.user)
room = make_class(teacher).get_absolute_url()
print([client.get(path).status_code for path in (room, f"{room}settings/", "/lti/login/")])
print(client.get("/teach/connections/").text)
"""


@pytest.mark.slow
def test_the_site_works_without_the_extra(tmp_path):
    variables = environment(tmp_path, DJANGO_SETTINGS_MODULE="classroom.settings")
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA]
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert "[200, 200, 404]" in done.stdout, done.stderr
    assert "libraries that are not installed" in done.stdout


AS_A_WORKER_STARTS = """
import sys
import classroom.asgi
from django.template import engines
from django.urls import get_resolver
from classroom.integrations.lti import courier
get_resolver().reverse_dict, engines.all()
print(set(sys.modules) & set("pylti1p3 jwt jwcrypto requests cryptography authlib".split()))
"""


@pytest.mark.slow
def test_a_worker_starts_without_loading_the_extra(tmp_path):
    variables = environment(tmp_path, DJANGO_SETTINGS_MODULE="classroom.settings")
    command = [sys.executable, "-c", AS_A_WORKER_STARTS]
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert done.stdout.strip() == "set()", done.stderr
