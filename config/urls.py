from django.contrib import admin
from django.urls import include, path

from api.health import health

handler400 = "web.failures.bad_request"

urlpatterns = [
    path("api/v1/", include("api.urls")),
    path("health", health, name="health"),
    path("admin/", admin.site.urls),
    path("", include("web.urls")),
]
