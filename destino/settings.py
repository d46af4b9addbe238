"""Django settings. What a host may change comes from the environment: see docs/hosting.md."""

from datetime import timedelta

import django_stubs_ext
import environ

from destino.server import environment, logs, smtp

# Lets annotations such as ModelForm[Token] be evaluated at run time.
django_stubs_ext.monkeypatch()

env = environ.Env()

DEBUG = env.bool("DESTINO_DEBUG", default=False)
SECRET_KEY = environment.secret_key()
SITE_URL = environment.site_url()
OPEN_SIGN_UP = env.bool("DESTINO_OPEN_SIGN_UP", default=False)
RATE_LIMIT = env.int("DESTINO_RATE_LIMIT", default=6000)
MAIL_RELAY = smtp.relay()

INSTALLED_APPS = [
    "destino.server",
    "destino.table",
    "journal",
    "counters",
    "scenes",
    "characters",
    "campaigns",
    "accounts",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "corsheaders",
    "django_htmx",
    "drf_spectacular",
    "lucide",
    "rest_framework",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "destino.web.headers.PolicyMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "destino.web.faults.OutageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "accounts.middleware.IdentityMiddleware",
    "destino.api.rates.RateLimitMiddleware",
    "destino.web.limits.BodyLimitMiddleware",
    "destino.web.retries.RetryMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.middleware.SignInRequiredMiddleware",
    "destino.web.errors.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "destino.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Each of these threads holds at most one database connection.
REQUEST_THREADS = 8
LIVE_THREADS = 2

DATABASES = {"default": environment.database()}
DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
    "min_size": 2,
    "max_size": REQUEST_THREADS + LIVE_THREADS + 2,  # the main thread, and the one that sends mail
    "timeout": 5,
    "reconnect_timeout": 1,  # or the pool would back off for minutes, and outlast a short outage
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.cache",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "destino.web.tags",
            ],
        },
    }
]
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "template_fragments": {
        # While developing, a template may change under a key.
        "BACKEND": "django.core.cache.backends.dummy.DummyCache" if DEBUG else "core.fragments.FragmentCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
}
FORM_RENDERER = "destino.web.forms.FormRenderer"

STATIC_URL = "/static/"
STATIC_ROOT = environment.static_root()
STATICFILES_DIRS = [environment.ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": environment.static_storage()},
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pt-br", "Português (Brasil)"), ("ru", "Русский")]
LOCALE_PATHS = [environment.ASSETS / "locale"]
LANGUAGE_COOKIE_NAME = "destino_language"
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "accounts.sessions.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# Both together: a stranger cannot lock a player out, nor one player the whole household.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "accounts.lockout.attempted_username"
AXES_LOCKOUT_CALLABLE = "accounts.lockout.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

# Friends reach a home server by any name or address. That is safe because no link is ever built from
# the Host header: links carry SITE_URL.
ALLOWED_HOSTS = ["*"]
HTTPS = SITE_URL.startswith("https://")
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_COOKIE_NAME = "destino_csrf"
CSRF_COOKIE_SECURE = HTTPS
CSRF_FAILURE_VIEW = "destino.web.errors.stale_form"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_NAME = "destino_session"
SESSION_COOKIE_SECURE = HTTPS
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
# Browsers ignore this header on plain HTTP, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if HTTPS else 0
SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = SITE_URL.partition("://")[2]
# Whoever forges this header only spares themselves the redirect.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^api/v1/"]  # for a monitor or a bot behind the proxy
# HSTS for subdomains and its preload list would bind other sites in the host's domain.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024

CORS_ALLOWED_ORIGINS = [origin.strip().rstrip("/") for origin in env.list("DESTINO_CORS_ORIGINS", default=[])]
CORS_URLS_REGEX = "^/api/v1/"
CORS_ALLOW_HEADERS = ["accept-language", "authorization", "content-type", "idempotency-key", "if-match"]
CORS_EXPOSE_HEADERS = ["Content-Disposition", "ETag", "Retry-After"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.scopes.WithinScope"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["destino.api.parsers.JSONParser"],
    "DEFAULT_METADATA_CLASS": "destino.api.metadata.Metadata",
    "DEFAULT_PAGINATION_CLASS": "destino.api.pagination.Pagination",
    "DEFAULT_SCHEMA_CLASS": "destino.api.schema.Schema",
    "EXCEPTION_HANDLER": "destino.api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Destino",
    "DESCRIPTION": "Whatever a person can do on a Destino server, a program can. Make a token under "
    "**API tokens** in the account menu. The manual's `docs/api.md` is the guide.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "PATH_CONVERTER_OVERRIDES": {"key": str},
    # Characters and their extra fields both have a `kind`.
    "ENUM_NAME_OVERRIDES": {
        "CharacterKindEnum": "characters.models.Kind",
        "CounterKindEnum": ["situation", "contest", "event"],
        "IssueStateEnum": ["current", "impending", "resolved"],
        "TopicEnum": "accounts.models.Topic",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"by_route": {"()": lambda: logs.by_route}},
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["by_route"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # A refusal is the player's news, not the host's.
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},
        "psycopg": {"level": "ERROR"},  # the pool would report each try to reconnect
    },
}
