"""Django's settings, read from the environment. `docs/deployment.md` lists the variables."""

from ipaddress import ip_network
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
import platformdirs

from config.secret_key import stored_secret_key

# Lets annotations such as `ModelAdmin[Game]` run.
django_stubs_ext.monkeypatch()

env = environ.Env()

DATA_DIR = Path(env.str("CARDPOST_DATA_DIR", "") or platformdirs.user_data_dir("cardpost")).expanduser()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

PUBLIC_URL = env.str("CARDPOST_PUBLIC_URL", "http://127.0.0.1:8000").rstrip("/")
PUBLIC_URL_GIVEN = bool(env.str("CARDPOST_PUBLIC_URL", ""))
RATE_LIMITS = env.bool("CARDPOST_RATE_LIMITS", True)
SECRET_KEY = env.str("CARDPOST_SECRET_KEY", "") or stored_secret_key(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "accounts",
    "games",
    "stats",
]

# Sessions, CSRF and messages serve the pages alone: `config.wsgi` runs the API on this shorter list.
API_MIDDLEWARE: list[str] = []
MIDDLEWARE = [
    *API_MIDDLEWARE,
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "config.urls"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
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

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": env.db_url_config(env.str("DATABASE_URL", "") or f"sqlite:///{DATA_DIR / 'cardpost.sqlite3'}")
}
if "postgres" in DATABASES["default"]["ENGINE"]:
    # Django turns prepared statements off unless there is a threshold; `accounts.sql` asks for them.
    DATABASES["default"].setdefault("OPTIONS", {}).update(
        pool={"min_size": 1, "max_size": 8, "timeout": 3}, prepare_threshold=5
    )
else:
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }

AUTH_USER_MODEL = "accounts.Account"
PASSWORD_HASHERS = ["accounts.hashers.BoundedArgon2"]
TRUSTED_PROXIES = [
    ip_network(proxy.strip(), strict=False) for proxy in env.list("CARDPOST_TRUSTED_PROXIES", default=[])
]

DEFAULT_FROM_EMAIL = env.str("CARDPOST_EMAIL_FROM", "") or "cardpost <cardpost@localhost>"
EMAIL_BACKEND = "accounts.mail_folder.EmailBackend"
EMAIL_FILE_PATH = DATA_DIR / "mail"
EMAIL_TIMEOUT = 10
EMAIL_URL = env.str("EMAIL_URL", "")
if EMAIL_URL:
    vars().update({name: value for name, value in env.email_url_config(EMAIL_URL).items() if value})

USE_TZ = True
TIME_ZONE = "UTC"
MONTH_TIME_ZONE = env.str("CARDPOST_TIME_ZONE", "UTC")
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("hu", "Magyar"), ("kk", "Қазақша")]
LOCALE_PATHS = [Path(__file__).parent / "locale"]

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "") or "memory://"
CELERY_TASK_IGNORE_RESULT = True

REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "cardpost",
    "VERSION": "1.0.0",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": ["config.schema.shapes.add_shapes"],
}
