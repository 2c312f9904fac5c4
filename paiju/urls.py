from csp.decorators import csp_update
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from clubs import urls as clubs
from gameplay import urls as gameplay
from paiju import upkeep
from tournaments import urls as tournaments
from tournaments.api.urls import routes as tournament_routes

# Swagger UI styles its own elements.
_inline_styles = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})

_routes = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", _inline_styles(SpectacularSwaggerSplitView.as_view(url_name="schema"))),
    path("jobs/", upkeep.Jobs.as_view()),
    path("jobs/<uuid:job_id>/", upkeep.OneJob.as_view()),
    *clubs.routes,
    *tournament_routes,
    *gameplay.routes,
]

urlpatterns = [
    path("healthz", upkeep.healthz),
    path("language/", login_not_required(set_language), name="set_language"),
    path("ledger/", upkeep.ledger_page, name="ledger"),
    path("api/v1/", include(_routes)),
    *clubs.pages,
    *tournaments.pages,
    *gameplay.pages,
]

handler400 = "frame.errors.bad_request"
handler403 = "frame.errors.forbidden"
handler404 = "frame.errors.not_found"
handler500 = "frame.errors.server_error"
