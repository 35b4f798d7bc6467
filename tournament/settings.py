"""One set of settings for a laptop and for a server. The environment tells them apart."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from tournament import __version__
from tournament.config import fingerprint
from tournament.config.data_folder import open_data_folder, read_secret_key
from tournament.config.environment import (
    read_database,
    read_practice_tables,
    read_public_url,
    read_redis_url,
)
from tournament.config.locales import SPOKEN, shell_language
from tournament.rules import DEFAULT_TIME_ZONE, MOST_TABLES

# Lets annotations such as `ModelAdmin[Event]` be evaluated.
django_stubs_ext.monkeypatch()

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = open_data_folder()

DEBUG = False
SECRET_KEY = env.str("DAIDEE_SECRET_KEY", "") or read_secret_key(DATA_DIR)

# Where it is found

# Set by `serve --lan`. The wifi may then give the laptop a new address at any time.
ON_LAN = False
OWN_NAMES = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [host.strip() for host in env.list("DAIDEE_HOSTS", default=[])]

# The https address of a proxy in front, which must be the only way to reach the server.
PUBLIC_URL = read_public_url()
if PUBLIC_URL:
    ALLOWED_HOSTS += [split_domain_port(urlsplit(PUBLIC_URL).netloc)[0], *OWN_NAMES]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    # The proxy asks for these itself, over plain HTTP.
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
elif not ALLOWED_HOSTS:
    ALLOWED_HOSTS = OWN_NAMES
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = bool(PUBLIC_URL)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = bool(PUBLIC_URL)
# Browsers ignore this header on the hall's plain HTTP, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PUBLIC_URL else None

# What it is made of

INSTALLED_APPS = [
    "tournament",
    "scoring",
    "tournament.web.admin.config.DaideeAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "csp",
    "rest_framework",
    "knox",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    # First, so that what it keeps has the headers of all the others.
    "tournament.web.middleware.response_cache.response_cache_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournament.web.middleware.locale.locale_middleware",
    "tournament.web.middleware.storage_trouble.ExplainStorageTrouble",
    "tournament.web.middleware.body_limit.limit_bodies",
    "tournament.web.middleware.nul_guard.refuse_nul",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "tournament.web.middleware.repeated_forms.AnswerRepeatedForms",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "tournament.urls"
WSGI_APPLICATION = "tournament.wsgi.application"

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

DATABASES = {"default": read_database(DATA_DIR)}

REDIS_URL = read_redis_url()
_CACHE = "shared_cache.SharedCache" if REDIS_URL else "local_cache.LocalCache"
CACHES = {
    name: {
        "BACKEND": f"tournament.caching.{_CACHE}",
        "LOCATION": REDIS_URL or name,
        "KEY_PREFIX": name,
    }
    # Apart, so that a flood of wrong codes cannot push the boards out.
    for name in ("default", "guesses")
}

# Uploads and reports of jobs. No URL serves this folder.
MEDIA_ROOT = DATA_DIR / "files"

# Background work

CELERY_BROKER_URL = REDIS_URL
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 5}
# A worker waits for Redis however long it is away.
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "daidee.sweep_jobs", "schedule": 10, "options": {"expires": 10}}
}
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")

# Pages

# How many may be open at once. 0 turns practice off.
PRACTICE_TABLES = read_practice_tables()

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the top-level folder inside this package, where APP_DIRS finds it.
        "DIRS": [] if (PACKAGE_DIR / "templates").is_dir() else [PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["tournament.templatetags.form_tokens"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "tournament.web.pages.forms.FormRenderer"
# The seating form has a field for every seat.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5 * MOST_TABLES

STATIC_URL = "/static/"
# Served from where the packages keep them, so there is no `collectstatic` step.
WHITENOISE_USE_FINDERS = True
STATICFILES_DIRS = [(fingerprint.PREFIX, fingerprint.FOLDER)]
WHITENOISE_IMMUTABLE_FILE_TEST = f"^{STATIC_URL}{fingerprint.PREFIX}/"

# For commands, and for a browser that asks for none of ours.
LANGUAGE_CODE = shell_language()
LANGUAGES = list(SPOKEN.items())
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = DEFAULT_TIME_ZONE

# Access

LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "hall:home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# How long a link from `daidee let_in` works.
PASSWORD_RESET_TIMEOUT = 3600

SESSION_SERIALIZER = "tournament.config.sessions.SessionSerializer"
AUTHENTICATION_BACKENDS = ["tournament.web.pages.signing_in.password_guesses.PasswordBackend"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "tournament.web.pages.signing_in.password_guesses.counted_name"
AXES_CLIENT_IP_CALLABLE = "tournament.web.pages.signing_in.addresses.client_address"
AXES_LOCKOUT_CALLABLE = "tournament.web.pages.signing_in.password_guesses.locked_out"
# Guesses made while locked out are neither stored nor make it last longer.
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "tournament.web.pages.signing_in.identity.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
        "tournament.web.api.authentication.SlipAuthentication",
        "tournament.web.api.authentication.LinkAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": ["tournament.web.api.parsers.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "tournament.web.api.schema.ApiSchema",
    "EXCEPTION_HANDLER": "tournament.web.api.errors.answer_error",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    # An error may quote input, such as half a surrogate pair, that only an escape can carry.
    "UNICODE_JSON": False,
}
REST_KNOX = {"AUTH_HEADER_PREFIX": "Bearer", "TOKEN_TTL": None}
SPECTACULAR_SETTINGS = {
    "TITLE": "Daidee",
    "DESCRIPTION": "Everything that the pages do. `daidee token USERNAME` prints a token.",
    "VERSION": __version__,
    "ENUM_NAME_OVERRIDES": {
        "StageKind": "tournament.models.StageKind",
        "DealKind": "scoring.models.DealKind",
        "JobState": "tournament.models.JobState",
        "PhoneState": "tournament.models.PhoneState",
        "SignUpState": "tournament.models.SignUpState",
    },
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

# With DEBUG off, Django would otherwise report a crash by e-mail alone.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "tournament.config.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"once": {"()": "tournament.config.logs.WithoutRepeats"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "discreet", "filters": ["once"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Their warnings are one for each refused request, which would bury the terminal's QR code.
    "loggers": {name: {"level": "ERROR"} for name in ("axes", "django")},
}
