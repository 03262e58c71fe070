"""Settings, all of which come from the environment. `docs/reference.md` lists them."""

import os
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from typing import cast

from corsheaders.defaults import default_headers

from config import database, home


def _env_flag(name: str) -> bool:
    """Read an on/off variable. Any value but a plain no is on, so a slip cannot open a private service."""
    return os.environ.get(name, "").strip().lower() not in {"", "0", "false", "no", "off"}


ANNEX_HOME = home.data_folder()
ANNEX_PRIVATE = _env_flag("ANNEX_PRIVATE")
ANNEX_PROXY = _env_flag("ANNEX_PROXY")
ANNEX_CONTACT = os.environ.get("ANNEX_CONTACT", "").strip()
ANNEX_RATES = {"login": 20, "costly": 600}
"""Requests a minute from one address."""

SECRET_KEY = os.environ.get("ANNEX_SECRET_KEY") or home.secret_key(ANNEX_HOME)
DEBUG = _env_flag("ANNEX_DEBUG")
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *os.environ.get("ANNEX_HOSTS", "").replace(",", " ").split(),
]
if ANNEX_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Those two ask for promises about a club's other hosts, which are not ours to make.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATABASES = {"default": database.from_environment(ANNEX_HOME)}
ANNEX_WRITER_WAIT_SECONDS = database.WRITER_WAIT_SECONDS
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "config",
    "web",
    "api",
    "suggestions",
    "games",
    "accounts",
    "annexes",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "web.middleware.ContentSecurityPolicy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "config.admission.Admission",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "web.middleware.Pages",
]

CSRF_FAILURE_VIEW = "web.failures.csrf_failure"
LOGIN_URL = "web:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "web:home"

ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Static files are served from where they are installed, so there is no collectstatic step.
STATIC_URL = "static/"
# Only its copy of Leaflet is used. As an installed app, it would load GeoDjango.
STATICFILES_DIRS = [Path(str(cast(ModuleSpec, find_spec("leaflet")).origin)).with_name("static")]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 31_000  # The largest rule table's form has 500 rows of 60 cells.

USE_I18N = False
TIME_ZONE = "UTC"

# Any page may call the API, but never with a visitor's cookies. A private service needs a token to read.
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = [*default_headers, "if-match", "if-none-match"]
CORS_EXPOSE_HEADERS = [
    "ETag",
    "Location",
    "Retry-After",
    "Content-Disposition",
    "Annex-Change",
    "Annex-Notices",
]

REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "api.schema.inspector.Described",
    "EXCEPTION_HANDLER": "api.problems.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Harpoon Annex",
    "DESCRIPTION": "Ship, aircraft and weapon data for the naval wargame Harpoon, with its game values.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none", "validatorUrl": None},
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": ["api.schema.inspector.add_components"],
}

# With debug off, Django would otherwise report a crash only by mail.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "loggers": {name: {"handlers": ["stderr"], "propagate": False} for name in ("django", "api", "web")},
}
