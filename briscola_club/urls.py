from django.contrib.auth.views import LogoutView
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from django.views.i18n import set_language

from tournaments.accounts import views


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Whether the site is up. Only the database counts, since it can serve with no worker."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("database unavailable\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


handler500 = "tournaments.web.errors.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    # Cached pages hold no CSRF token, and a forged request could only change the language.
    path("language/", csrf_exempt(set_language), name="set_language"),
    path("setup/<slug:key>/", views.setup, name="setup"),
    path("login/", views.LoginView.as_view(), name="login"),
    path("login/<slug:key>/", views.login_by_link, name="login_by_link"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.PasswordChangeView.as_view(), name="password_change"),
    path("password/<slug:key>/", views.choose_password, name="choose_password"),
    path("join/<slug:key>/", views.join, name="join"),
    path("", include("tournaments.urls")),
]
