from importlib import import_module

from csp.decorators import csp_update
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularSwaggerSplitView

from paiju.operations import views
from paiju.operations.schema import Schema

# Each has `pages`, and `routes` for the API.
_PACKAGES = [
    import_module(f"{package}.urls")
    for package in ("clubs", "gameplay", "scoring", "tournaments", "paiju.backups")
]
# Swagger UI styles its own elements.
_inline_styles = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})

_routes = [
    path("schema/", Schema.as_view(), name="schema"),
    path("docs/", _inline_styles(SpectacularSwaggerSplitView.as_view(url_name="schema"))),
    path("jobs/", views.Jobs.as_view()),
    path("jobs/<uuid:job_id>/", views.OneJob.as_view()),
    *(route for package in _PACKAGES for route in package.routes),
]

urlpatterns = [
    path("healthz", views.healthz),
    path("robots.txt", views.robots),
    path("language/", login_not_required(set_language), name="set_language"),
    path("ledger/", views.ledger_page, name="ledger"),
    path("api/v1/", include(_routes)),
    *(page for package in _PACKAGES for page in package.pages),
]

handler400 = "frame.errors.bad_request"
handler403 = "frame.errors.forbidden"
handler404 = "frame.errors.not_found"
handler500 = "frame.errors.server_error"
