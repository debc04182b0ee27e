from django.contrib.auth.views import LogoutView
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from briscola_club.health import healthz
from tournaments.views import accounts

handler500 = "tournaments.errors.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    # Cached pages hold no CSRF token, and a forged request could only change the language.
    path("language/", csrf_exempt(set_language), name="set_language"),
    path("setup/<slug:key>/", accounts.setup, name="setup"),
    path("login/", accounts.LoginView.as_view(), name="login"),
    path("login/<slug:key>/", accounts.login_by_link, name="login_by_link"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", accounts.PasswordChangeView.as_view(), name="password_change"),
    path("password/<slug:key>/", accounts.choose_password, name="choose_password"),
    path("join/<slug:key>/", accounts.join, name="join"),
    path("", include("tournaments.views.public.urls")),
    path("play/", include("tournaments.views.play.urls")),
    path("computer/", include("tournaments.views.computer.urls")),
    path("desk/", include("tournaments.views.organiser.urls")),
    path("api/v1/", include("tournaments.api.urls")),
]
