from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from tournament.web.accounts import backups, joining, letting_in, views
from tournament.web.pages.signing_in.password_guesses import remembering_browser

sign_in = LoginView.as_view(template_name="accounts/sign_in.html")

app_name = "accounts"
urlpatterns = [
    path("welcome/<str:token>/", remembering_browser(views.welcome), name="welcome"),
    path("welcome/<str:token>/restore/", backups.restore, name="restore"),
    path("backups/", backups.backups, name="backups"),
    path("backups/download/", backups.download, name="download_backup"),
    path("let-in/<str:token>/", remembering_browser(letting_in.let_in), name="let_in"),
    path("sign-in/", remembering_browser(sign_in), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("join/", joining.join, name="join"),
    path("reach/<str:token>/", joining.reach, name="reach"),
    path("password/", remembering_browser(views.PasswordView.as_view()), name="password"),
]
