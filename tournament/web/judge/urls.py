from django.urls import path

from tournament.web.judge import views

app_name = "judge"
urlpatterns = [
    path("", views.judge, name="judge"),
    path("jobs/<uuid:pk>/", views.job, name="job"),
    path("jobs/<uuid:pk>/report/", views.report, name="report"),
]
