"""Settings come from the environment: deploy/README.md lists them."""

from datetime import timedelta

import environ
from django.core.exceptions import ImproperlyConfigured

from paiju.config import databases, logs, paths

env = environ.Env()

DATA = paths.data_folder()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
paths.make_private(DATA)

# How many proxies stand in front. Any at all means a server, reached by HTTPS alone.
PROXIES = env.int("PAIJU_PROXIES", 0)

SECRET_KEY = env.str("PAIJU_SECRET_KEY", "")
if PROXIES and len(SECRET_KEY) < 50:
    raise ImproperlyConfigured(
        "On a server, give every process the same PAIJU_SECRET_KEY, of 50 characters or more."
    )
SECRET_KEY = SECRET_KEY or paths.secret_key(DATA)
DEBUG = env.bool("PAIJU_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("PAIJU_ALLOWED_HOSTS", default=[])]
# Set by `paiju serve`, for the hall check. Empty under `paiju web`.
LISTENS_ON = env.str("PAIJU_LISTENS_ON", "")
LISTENS_ON_PORT = env.int("PAIJU_LISTENS_ON_PORT", 0)

if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

DATABASES = {
    "default": databases.database(env.str("DATABASE_URL", ""), str(DATA / paths.DATABASE_FILE))
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "")
CELERY_TASK_DEFAULT_QUEUE = "paiju"
# Each thread waits for a child process. Upkeep is sent one job at a time, so two are left free.
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = 3
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# The job thread tries again by itself, and must not hang on a broker that is down.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 5,
    "socket_timeout": 30,
    # A lost job is sent again by its lease. Handing tasks back to a dead broker kills a worker.
    "ack_emulation": False,
}
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
JOB_LEASE_SECONDS = env.int("PAIJU_JOB_LEASE", 60)
# Long work is done in child processes. It is off in those themselves, and in most tests.
CHILD_PROCESSES = True
# What an online table's deliberate pauses are multiplied by. Programs that play need none.
TABLE_PACE = env.float("PAIJU_TABLE_PACE", 1)

INSTALLED_APPS = [
    "frame",
    "ledger",
    "clubs",
    "clubs.tokens",
    "gameplay",
    "gameplay.links",
    "gameplay.signatures",
    "gameplay.appeals",
    "gameplay.hand_search",
    "gameplay.review",
    "gameplay.online",
    "gameplay.practice",
    "gameplay.friends",
    "gameplay.shared_hands",
    "gameplay.hand_collections",
    "scoring.ratings",
    "scoring.seasons",
    "scoring.public_boards",
    "tournaments",
    "tournaments.entries",
    "tournaments.nights",
    "tournaments.online",
    "tournaments.past_events",
    "tournaments.publicity",
    "tournaments.screen",
    "tournaments.series",
    "tournaments.team_officials",
    "tournaments.paperwork",
    "tournaments.archive",
    "paiju.backups",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "paiju.config.logs.log_requests",
    "frame.middleware.ProxyMiddleware",
    "ledger.long_requests.LongRequestMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "ledger.feed.middleware.RepeatedReadMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "frame.cross_origin.PublicReadsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "frame.middleware.SearchEngineMiddleware",
    "paiju.operations.throttling.ThrottleMiddleware",
    "frame.middleware.ConsentMiddleware",
    "axes.middleware.AxesMiddleware",
]

# The pages that search engines may list. None names a player.
INDEXED_PAGES = {"home", "games", "rulebook", "calculator", "scorers_card", "lessons", "story"}

ROOT_URLCONF = "paiju.urls"
WSGI_APPLICATION = "paiju.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": paths.feature_folders("templates"),
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "libraries": {
                "backups": "paiju.backups.tags",
                "cards": "gameplay.catalogue.tags",
                "paper": "tournaments.paperwork.tags",
                "practice": "gameplay.practice.tags",
                "replay": "gameplay.replay.tags",
                "standings": "tournaments.standings.tags",
                "tour": "paiju.demo.tags",
            },
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "frame.templatetags.pages",
                "ledger.templatetags.commands",
            ],
        },
    }
]
FORM_RENDERER = "frame.forms.Renderer"
RULEBOOKS = paths.rulebooks()

STATIC_URL = "/static/"
STATICFILES_DIRS = paths.feature_folders("static")
# Served from the packages themselves, so that there is no step to collect them.
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "中文"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = paths.feature_folders("locale")
TIME_ZONE = env.str("PAIJU_TIME_ZONE", "Asia/Shanghai")

# For the foot of every page: who runs this site, and the registration that mainland China requires.
SITE_NAME = env.str("PAIJU_SITE_NAME", "")
ICP_NUMBER = env.str("PAIJU_ICP_NUMBER", "")

AUTH_USER_MODEL = "clubs.Account"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "frame.errors.csrf_failure"

# A whole hall shares one address, so the lock is on the name and the address together.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "clubs.accounts.views.attempted_username"
AXES_CLIENT_IP_CALLABLE = "frame.addresses.subscriber_of"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_CALLABLE = "clubs.accounts.views.locked_out"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# Only for the API's reads, and never with credentials: see `frame.cross_origin`.
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["accept", "accept-language", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After"]
# Browsers ignore it on the hall's plain HTTP, and complain.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PROXIES else None
# A box for each member on the form that enters players.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "clubs.access.authentication.CookieAuthentication",
        "clubs.tokens.authentication.TokenAuthentication",
        "clubs.access.authentication.PasswordAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["frame.api.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "frame.api.handle_error",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Paiju",
    "DESCRIPTION": "Tournaments and clubs for China's traditional card and tile games.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    # Several fields are called "kind", each with choices of its own.
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = logs.config(structured=bool(PROXIES))
