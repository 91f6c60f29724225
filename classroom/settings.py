"""The one settings file, fed by the environment. docs/hosting.md lists the variables."""

from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs

from classroom.hosting import configuration

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(env.str("CARDINAL_DATA_DIR", "") or platformdirs.user_data_dir("cardinal", False))
DATA_DIR = DATA_DIR.expanduser().resolve()

DEBUG = env.bool("CARDINAL_DEBUG", False)
# Loading the settings writes nothing: it is the first `serve` that saves the new key.
SECRET_KEY = (
    env.str("CARDINAL_SECRET_KEY", "")
    or configuration.saved_key(DATA_DIR)
    or configuration.new_key()
)

PUBLIC_URL = configuration.public_url(env.str("CARDINAL_PUBLIC_URL", ""))
# `serve --lan` hands this machine's addresses to its workers, the likeliest first.
_lan_urls: list[str] = env.list("_CARDINAL_LAN_URLS", default=[])
_site_urls = [url for url in (PUBLIC_URL, *_lan_urls) if url]
# The address that children type, or "" when only this machine can reach the site.
SITE_URL: str = _site_urls[0] if _site_urls else ""
LAN_ONLY = bool(_lan_urls) and not PUBLIC_URL
ALLOWED_HOSTS = ["localhost", "127.0.0.1", *(urlsplit(url).hostname for url in _site_urls)]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
TRUSTED_PROXIES: list[str] = env.list("CARDINAL_TRUSTED_PROXIES", default=["127.0.0.1"])

if PUBLIC_URL.startswith("https:"):
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
elif SITE_URL:
    # Browsers ignore this header over plain HTTP, and complain of it on every page.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Room for a 5 MB roster. Uploads stay in memory, so that no roster is left in a temporary file.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024
# A preview has a choice for each of a list's 5,000 children, and a box for each who is missing.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000

LIVE_STREAMS = env.bool("CARDINAL_STREAMS", True)
LIVE_STREAMS_PER_WORKER = configuration.whole_number("CARDINAL_STREAMS_PER_WORKER", 2000)
# None keeps a few that reach back two weeks.
BACKUPS_KEPT = (
    configuration.whole_number("CARDINAL_BACKUPS_KEPT", 14)
    if env.str("CARDINAL_BACKUPS_KEPT", "").strip()
    else None
)

INSTALLED_APPS = [
    "classroom.hosting",
    "classroom.integrations.lti",
    "classroom.integrations.oidc",
    "classroom.reports",
    "classroom.practice",
    "classroom.practice.rewards",
    "classroom.activities.live_class",
    "classroom.activities.rally",
    "classroom.activities.lab",
    "classroom.activities.talks",
    "classroom.activities.paper",
    "classroom.activities.checks",
    "classroom.assignments",
    "classroom.rosters",
    "classroom.years",
    "classroom.people",
    "games.tables",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "csp",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "classroom.hosting.middleware.content_security_policy",
    "classroom.hosting.middleware.no_store",
    "classroom.hosting.middleware.request_size",
    "classroom.common.double_clicks.answer_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "classroom.people.middleware.signed_out_htmx",
    "classroom.people.middleware.student_settings",
]
# Those of the above that decide who sees a partial and how it reads. See `games.live.push`.
LIVE_PUSH_MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "classroom.people.middleware.student_settings",
]

ROOT_URLCONF = "classroom.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "games.tables.direction",
                "games.tables.scores",
                "classroom.common.double_clicks",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates/jinja2"],
        "OPTIONS": {"environment": "classroom.common.jinja.environment"},
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

DATABASES = {"default": configuration.database(env.str("DATABASE_URL", ""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("ar", "العربية"),
    ("zh-hans", "简体中文"),
]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "classroom.locale"
TIME_ZONE = "UTC"

STATICFILES_DIRS = [ASSETS_DIR / "static"]
# The address changes whenever a file does, so browsers keep the files and nothing is collected.
STATIC_URL = f"/static/{configuration.static_version(ASSETS_DIR / 'static')}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = None if DEBUG else "."

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "classroom.hosting.logs.DiscreetFormatter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": None if DEBUG else "discreet"}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "classroom.hosting.progress": {"level": "INFO"},
        "classroom.hosting.server.launch": {"level": "INFO"},
        "games.tables.packing": {"level": "INFO"},
        # runserver's access log, whose paths can hold secrets.
        "django.server": {"level": "INFO" if DEBUG else "CRITICAL"},
    },
}

SESSION_ENGINE = "classroom.people.sessions"
AUTH_USER_MODEL = "people.User"
AUTHENTICATION_BACKENDS = ["classroom.people.backend.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username", "display_name"]},
    },
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
# The children's way in. Teachers' pages send strangers to `people:sign-in` instead.
LOGIN_URL = "people:front"
LOGIN_REDIRECT_URL = "people:classes"

TABLES_HOST = "classroom.assignments.host.ClassroomHost"
