"""One settings file for every set-up. docs/reference.md lists the variables that it reads."""

import os
import sys
from email.utils import formataddr
from pathlib import Path
from typing import Any

import jinja2
from django.conf import global_settings
from django.http.request import split_domain_port

from gameportal.config import environment
from gameportal.core.limits import MAX_UPLOAD_BYTES

PACKAGE = Path(__file__).resolve().parent
HOME = environment.home()
SECRET_KEY = environment.secret_key(HOME)

SITE_NAME = environment.line("GAMEPORTAL_NAME", "Game Portal")
CONTACT_ADDRESS = environment.mail_address("GAMEPORTAL_CONTACT")
SIGNUP_IS_OPEN = environment.choice("GAMEPORTAL_SIGNUP", "open", "closed") == "open"

INSTALLED_APPS = [
    # Importing Twisted takes half a second, and only `runserver` needs it this early.
    *(["daphne"] if "runserver" in sys.argv else []),
    # A game is an app that registers itself when it is ready.
    "blokus",
    "blokus.puzzles",
    "blokus.studies",
    "cardbattle",
    "gameportal.match_pages",
    "gameportal.lobby",
    "gameportal.notices",
    "gameportal.phrases",
    "gameportal.learning",
    "gameportal.history",
    "gameportal.players",
    "gameportal.sign_in",
    "gameportal.privacy",
    "gameportal.moderation",
    "gameportal.tournaments",
    "gameportal.classes",
    "gameportal.api",
    "gameportal.mail",
    "gameportal.live",
    "gameportal.jobs",
    "gameportal",
    "accounts",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "gameportal.web.robots.keep_out_of_search",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "gameportal.web.middleware.GuardMiddleware",
    "gameportal.web.once.act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.renew_session",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "gameportal.classes.wall.WallMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "gameportal.urls"
ASGI_APPLICATION = "gameportal.asgi.application"
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "gameportal.web.statics.CollectedStorage"},
}
# A wheel carries the top-level templates, and the example bot, inside the package.
SHIPPED = next(d for d in (PACKAGE, PACKAGE.parent) if (d / "templates").exists())
_TEMPLATES = SHIPPED / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "gameportal.display.tags",
                "gameportal.web.once",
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
        "DIRS": [_TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "environment": "gameportal.display.jinja.environment",
            "extensions": ["jinja2.ext.i18n"],
            "undefined": jinja2.Undefined,
            "trim_blocks": True,
            "lstrip_blocks": True,
        },
    },
]

# Storage

DATABASES = {"default": environment.database(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = (
    os.environ["REDIS_URL"] if environment.url("REDIS_URL", "redis", "rediss", "unix") else ""
)
REDIS_PREFIX = environment.redis_prefix(REDIS_URL, SECRET_KEY, DATABASES["default"]["NAME"])
# Without Redis there is one web process, which needs no layer to reach its own sockets.
CHANNEL_LAYERS: dict[str, Any] = {}
if REDIS_URL:
    # The other Redis layer drops bursts, and with redis-py 8 it closes idle sockets.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}],
            "prefix": REDIS_PREFIX,
        },
    }

# Security

DEBUG = environment.flag("GAMEPORTAL_DEBUG")
LIMITS = environment.limits()
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_UPLOAD_BYTES
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += [
    environment.as_sent("ALLOWED_HOSTS", h) for h in environment.words("ALLOWED_HOSTS")
]
PUBLIC_URL = ""
if _public := environment.site_address("GAMEPORTAL_URL"):
    PUBLIC_URL = f"{_public.scheme}://{_public.netloc}"
    ALLOWED_HOSTS.append(split_domain_port(_public.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    if _public.scheme == "https":
        SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
        SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]
        # Only a proxy can be speaking TLS for us.
        SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
        SECURE_HSTS_SECONDS = 365 * 24 * 3600
        # They ask for `includeSubDomains` and `preload`, which would bind the owner's other hosts.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_FAILURE_VIEW = "gameportal.web.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# People

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["gameportal.sessions.Backend"]
PASSWORD_HASHERS = ["gameportal.web.slow_work.QueuingHasher", *global_settings.PASSWORD_HASHERS[1:]]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# A guest's matches last as long as their session, which a visit renews.
SESSION_ENGINE = "gameportal.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby"
ACCOUNT_ADAPTER = "gameportal.sign_in.adapter.Adapter"
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{SITE_NAME}] "
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.SignUpForm",
    "reset_password": "accounts.forms.ResetForm",
    "change_password": "accounts.forms.ChangePasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_tokens.ResetTokens"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.USERNAME_VALIDATORS"
# Ours take their place. allauth's count by the Host header, and take a lock that a class, or a
# full disk, cannot get.
ACCOUNT_RATE_LIMITS = False

globals().update(environment.email(HOME))
DEFAULT_FROM_EMAIL = os.environ.get("EMAIL_FROM") or formataddr((SITE_NAME, "portal@localhost"))
# To connect and sign in. The job that sends allows longer after that.
EMAIL_TIMEOUT = 30
# A visitor supplies the address of their push service, so only the browsers' own are written to.
PUSH_HOSTS = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    ".push.apple.com",
    ".push.services.mozilla.com",
    ".notify.windows.com",
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
TIME_ZONE = "UTC"

# The computer

ENGINE_THREADS = environment.count(
    "GAMEPORTAL_ENGINE_THREADS", min(4, (os.cpu_count() or 1) // 2 or 1)
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"tidy": {"()": "gameportal.config.logs.Tidy"}},
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["tidy"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "WARNING"}, "gameportal": {"level": "INFO"}},
}
