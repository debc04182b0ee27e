"""Settings. Everything works with no environment variable set; docs/hosts/install.md lists them."""

import os
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import environ
from platformdirs import user_data_path

from briscola_club import environment

PROJECT_DIR = Path(__file__).resolve().parent
APP_DIR = PROJECT_DIR.parent / "tournaments"
# A wheel carries the templates inside the package; a checkout has them at its top.
IN_CHECKOUT = not (PROJECT_DIR / "templates").is_dir()
TEMPLATES_DIR = (PROJECT_DIR.parent if IN_CHECKOUT else PROJECT_DIR) / "templates"
RELEASE = environment.release_name(APP_DIR, TEMPLATES_DIR)

# Data

DEMO = os.getenv("BRISCOLA_DEMO") == "1"  # set by `serve --demo`
DATA_DIR = Path(os.getenv("BRISCOLA_DATA_DIR", "") or user_data_path("briscola-club", False))
DATA_DIR = DATA_DIR.expanduser().resolve() / ("demo" if DEMO else "")
DATABASE_URL = "" if DEMO else os.getenv("DATABASE_URL", "")
REDIS_URL = "" if DEMO else environment.broker_url(os.getenv("REDIS_URL", ""))
BACKUP_DIR = "" if DEMO else os.getenv("BRISCOLA_BACKUP_DIR", "")
BACKUP_DIR = BACKUP_DIR and str(Path(BACKUP_DIR).expanduser().absolute())

SECRET_KEY = os.getenv("SECRET_KEY", "")
with suppress(OSError):  # `check_games` needs no data; the commands that do report the fault
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = SECRET_KEY or environment.secret_key(DATA_DIR)

DJANGO_SQLITE, SQLITE = "django.db.backends.sqlite3", "briscola_club.sqlite"
database: dict[str, Any] = (
    environ.Env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": DJANGO_SQLITE, "NAME": DATA_DIR / "briscola.sqlite3"}
)
if database.get("ENGINE") == DJANGO_SQLITE:
    database["ENGINE"] = SQLITE
    database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {})}
DATABASES = {"default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **database}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Addresses and security

DEBUG = False
PUBLIC_URL = "" if DEMO else os.getenv("BRISCOLA_PUBLIC_URL", "").strip().rstrip("/")
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += environment.host_names(os.getenv("BRISCOLA_ALLOWED_HOSTS", ""))
if PUBLIC_URL:
    public = environment.public_url(PUBLIC_URL)
    PUBLIC_URL = public.geturl()
    ALLOWED_HOSTS.append(public.netloc.removesuffix(f":{public.port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = public.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind the club's other sites too.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Browsers ignore this header on a bar's plain HTTP, and complain about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

FRAMABLE_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
CONTENT_SECURITY_POLICY = f"{FRAMABLE_POLICY}; frame-ancestors 'none'"
PUBLISH_TO = [one.strip() for one in os.getenv("BRISCOLA_PUBLISH_TO", "").split(",") if one.strip()]

# The application

INSTALLED_APPS = [
    "tournaments",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "tournaments.web.live.kept.answer_unchanged_pages",  # first: it stands for the rest
    "briscola_club.logs.log_slow_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "briscola_club.middleware.content_security_policy",
    "tournaments.web.live.answers.share_answers",  # before compressing, which is shared too
    "django.middleware.gzip.GZipMiddleware",
    "briscola_club.middleware.drop_damaged_cookies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "briscola_club.middleware.limit_bodies",  # before the CSRF check, which reads the body
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournaments.web.throttles.TooManyWritesMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "briscola_club.urls"
WSGI_APPLICATION = "briscola_club.wsgi.application"
WITH_TAGS = [
    "web",
    "play",
    "seasons",
    "setup",
    "sharing",
    "results",
    "sign_ups",
    "heats",
    "counting",
    "publishing",
    "laptop",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.tz",
                "tournaments.web.address_tags",
            ],
            "libraries": {name: f"tournaments.{name}.tags" for name in WITH_TAGS},
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "tournaments.web.forms.Renderer"

# The release is part of every static file's address, so browsers may keep them all for good.
STATIC_URL = f"/static/{RELEASE}/"
STATIC_ROOT = DATA_DIR / "static" / RELEASE
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedStaticFilesStorage"}}
WHITENOISE_IMMUTABLE_FILE_TEST = ".*"

# The API and its schema

REST_FRAMEWORK: dict[str, Any] = {
    "COERCE_DECIMAL_TO_STRING": False,
    "DEFAULT_AUTHENTICATION_CLASSES": ["tournaments.accounts.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["tournaments.web.api.parsing.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "tournaments.web.api.parsing.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tournaments.web.api.problems.handle_exception",
}

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Briscola Club",
    "VERSION": "1",
    "DESCRIPTION": (
        "Run Briscola tournaments: entrants, draws, score sheets and standings.\n\n"
        "Send `Authorization: Token KEY`; reading a public tournament needs no token. "
        "Sides and seats count from 0; games, tricks, rounds, stages, tables and ranks from 1. "
        "Every refusal lists its `problems`, worded in the `Accept-Language`."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    # A PATCH has a serializer of its own, which says what is optional.
    "COMPONENT_SPLIT_PATCH": False,
    # Choices stay with their fields, so that two fields called `state` need no made-up names.
    "POSTPROCESSING_HOOKS": [],
    "SORT_OPERATIONS": False,
}

# Accounts

AUTH_USER_MODEL = "tournaments.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "tournaments.accounts.forms.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "organiser:home"
LOGOUT_REDIRECT_URL = "login"
# Cookies ignore the port, and trying the demo must not sign anyone out of the real site.
SESSION_COOKIE_NAME = "briscola_demo_session" if DEMO else "briscola_session"

# A whole bar shares one address, so only a name and an address together are locked out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "tournaments.web.throttles.client_address"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("it", "Italiano")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [APP_DIR / "locale"]
TIME_ZONE = "UTC"
# For the times of backups. Except on Windows, Django is about to make the process's zone UTC.
COMPUTER_ZONE = None if os.name == "nt" else datetime.now().astimezone().tzinfo

# Jobs. Pending work is a fact in the database, so a message may be lost and needs no result.

WORKER_PATIENCE_SECONDS = 3  # after which a web process runs the job itself
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "tournaments.sweep", "schedule": 10, "options": {"expires": 10}},
}
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "briscola_club.logs.Formatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "tournaments": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        # A refused sheet or a mistyped address is no fault of the site.
        "django.request": {"level": "ERROR"},
        "paramiko": {"level": "CRITICAL"},  # a lost connection is reported once, by the job
    },
}
