from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from config.operations import views as operations
from config.schema import views as schema

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/", include("stats.api.urls")),
    path("openapi.json", schema.schema, name="schema"),
    path("docs", schema.docs),
    path("healthz", operations.health),
    path("readyz", operations.readiness),
    path("metrics", operations.prometheus_metrics),
    path("admin", RedirectView.as_view(url="/admin/")),
    path("", include("accounts.pages.urls")),
    path("admin/", admin.site.urls),
    path("", include("games.browser_table")),
]

handler400 = "config.problems.bad_request"
handler404 = "config.problems.not_found"
handler500 = "config.problems.server_error"
