from importlib import import_module

from csp.decorators import csp_update
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from paiju import upkeep

# Each has `pages`, and `routes` for the API.
_APPS = [
    import_module(f"{app}.urls")
    for app in (
        "clubs",
        "clubs.rosters",
        "clubs.tokens",
        "gameplay",
        "gameplay.desk",
        "gameplay.links",
        "gameplay.scorer",
        "gameplay.viewer",
        "paiju.backups",
        "scoring.ratings",
        "scoring.seasons",
        "tournaments",
        "tournaments.archive",
        "tournaments.grid",
        "tournaments.paperwork",
        "tournaments.series",
        "tournaments.spreadsheets",
    )
]
# Swagger UI styles its own elements.
_inline_styles = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})

_routes = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", _inline_styles(SpectacularSwaggerSplitView.as_view(url_name="schema"))),
    path("jobs/", upkeep.Jobs.as_view()),
    path("jobs/<uuid:job_id>/", upkeep.OneJob.as_view()),
    *(route for app in _APPS for route in app.routes),
]

urlpatterns = [
    path("healthz", upkeep.healthz),
    path("language/", login_not_required(set_language), name="set_language"),
    path("ledger/", upkeep.ledger_page, name="ledger"),
    path("api/v1/", include(_routes)),
    *(page for app in _APPS for page in app.pages),
]

handler400 = "frame.errors.bad_request"
handler403 = "frame.errors.forbidden"
handler404 = "frame.errors.not_found"
handler500 = "frame.errors.server_error"
