from django.contrib.auth import views as auth
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from briscola_club.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    # Cached pages hold no CSRF token, and a forged request could only change the language.
    path("language/", csrf_exempt(set_language), name="set_language"),
    path("login/", auth.LoginView.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", auth.PasswordChangeView.as_view(), name="password_change"),
    path("", include("tournaments.views.public.urls")),
    path("desk/", include("tournaments.views.organiser.urls")),
    path("api/v1/", include("tournaments.api.urls")),
]
