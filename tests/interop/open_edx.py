"""Open edX's LTI platform, lti-consumer-xblock, served on loopback without the rest of Open edX.

    python open_edx.py FOLDER PORT CARDINAL_URL

Every LTI endpoint, token and check is that package's. This file stands in for its host: one course
with one block, four people, and pages that start a launch or show what it has stored.
"""

import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import django
from django.conf import settings

FOLDER, PORT, CARDINAL = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
URL = f"http://localhost:{PORT}"
PEOPLE = {"teacher": "instructor", "ada": "student", "ben": "student", "cleo": "student"}

settings.configure(
    DEBUG=False,
    SECRET_KEY="only for this test",
    ALLOWED_HOSTS=["localhost"],
    ROOT_URLCONF=__name__,
    USE_TZ=True,
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": FOLDER / "edx.sqlite3"}},
    INSTALLED_APPS=[
        "django.contrib.auth",
        "django.contrib.contenttypes",
        "config_models",
        "lti_consumer",
    ],
    # Its migrations call on the host. Its tables can be made from its models.
    MIGRATION_MODULES=dict.fromkeys(["auth", "contenttypes", "lti_consumer"]),
    MIDDLEWARE=[f"{__name__}.host"],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    LOGGING={
        "version": 1,
        "handlers": {"console": {"class": "logging.StreamHandler"}},
        "root": {"handlers": ["console"], "level": "WARNING"},
    },
    LMS_ROOT_URL=URL,
    PLATFORM_NAME="Open edX",
    USAGE_ID_PATTERN=r"(?P<usage_id>block-v1:[^/]+)",
)
django.setup()

from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command
from django.core.servers import basehttp
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse, JsonResponse
from django.urls import include, path
from django.utils.html import format_html
from lti_consumer import api, models
from lti_consumer.data import Lti1p3LaunchData
from lti_consumer.plugin import compat, views
from opaque_keys.edx.keys import UsageKey

LOCATION = UsageKey.from_string("block-v1:Sample+Math+1+type@lti_consumer+block@cardinal")
DOWN = FOLDER / "down"
published = {}

block = SimpleNamespace(
    display_name="Cardinal",
    weight=1,
    has_score=True,
    scope_ids=SimpleNamespace(usage_id=LOCATION),
    is_past_due=lambda: False,
    max_score=lambda: 1,
    set_user_module_score=lambda user, score, *rest: published.update({user: score}),
)


def members(course_key):
    return {
        number: {"id": number, "name": f"{name.title()} Sample", "roles": [role]}
        for number, (name, role) in enumerate(PEOPLE.items())
    }


def external_ids(users):
    return {number: SimpleNamespace(external_user_id=name) for number, name in enumerate(PEOPLE)}


vars(compat).update(
    load_enough_xblock=lambda location: block,
    load_block_as_user=lambda location: block,
    user_has_studio_write_access=lambda user, course: True,
    get_course_members=members,
    merge_course_forum_roles=lambda course, found: found,
    batch_get_or_create_externalids=external_ids,
    get_user_from_external_user_id=lambda name: name,
)
views.get_user_model = mock.MagicMock()
# The roster pages only for an address with a limit, so the course's has one.
_roster_url = models.get_lti_nrps_context_membership_url
models.get_lti_nrps_context_membership_url = lambda config: f"{_roster_url(config)}?limit=2"


def host(get_response):
    def middleware(request):
        request.user = AnonymousUser()
        is_out = DOWN.exists() and request.path.endswith("/scores")
        return HttpResponse(status=503) if is_out else get_response(request)

    return middleware


def launch_data(name):
    return Lti1p3LaunchData(
        user_id=name,
        user_role=PEOPLE[name],
        name=f"{name.title()} Sample",
        config_id=config.config_id,
        resource_link_id=str(LOCATION),
        context_id=str(LOCATION.course_key),
        context_type=["course_offering"],
        context_title="Sample Math",
    )


def course(request, name, link):
    if link == "choose":
        url = api.get_lti_1p3_launch_start_url(launch_data(name), deep_link_launch=True)
    else:
        url = api.get_lti_1p3_content_url(launch_data(name))
    return HttpResponse(format_html('<iframe src="{}" width="800" height="600"></iframe>', url))


def registration(request):
    info = api.get_lti_1p3_launch_info(launch_data("teacher"))
    ids = {"client_id": info["client_id"], "deployment_ids": info["deployment_id"]}
    urls = {"login_url": info["oidc_callback"], "token_url": info["token_url"]}
    urls |= {"keys_url": info["keyset_url"], "address": URL, "issuer": URL}
    return JsonResponse({"name": "Open edX"} | ids | urls)


urlpatterns = [
    path("api/", include("lti_consumer.plugin.urls")),
    path("course/<name>/<link>", course),
    path("registration", registration),
    path("gradebook", lambda request: JsonResponse(published)),
]

call_command("migrate", run_syncdb=True, skip_checks=True, verbosity=0)
models.CourseAllowPIISharingInLTIFlag.objects.create(course_id=LOCATION.course_key, enabled=True)
config = models.LtiConfiguration.objects.create(
    version="lti_1p3",
    config_store="CONFIG_ON_DB",
    location=LOCATION,
    lti_1p3_passport=models.Lti1p3Passport.objects.create(
        lti_1p3_tool_keyset_url=f"{CARDINAL}/lti/keys/"
    ),
    lti_1p3_oidc_url=f"{CARDINAL}/lti/login/",
    lti_1p3_launch_url=f"{CARDINAL}/lti/launch/",
    lti_advantage_deep_linking_enabled=True,
    lti_advantage_deep_linking_launch_url=f"{CARDINAL}/lti/choose/",
    lti_advantage_enable_nrps=True,
)
basehttp.run(
    "127.0.0.1",
    PORT,
    get_wsgi_application(),
    threading=True,
    on_bind=lambda port: print("Ready", flush=True),
)
