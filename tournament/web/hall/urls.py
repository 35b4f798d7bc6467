from django.urls import path

from tournament.web.hall import checker, projector, views

app_name = "hall"
urlpatterns = [
    path("", views.home, name="home"),
    path("e/<slug:slug>/", views.board, name="board"),
    path("e/<slug:slug>/results/", views.publication, name="results"),
    path("e/<slug:slug>/results/<int:number>/", views.publication, name="publication"),
    path("e/<slug:slug>/replays/<str:table>/<int:number>/", views.replay, name="replay"),
    path("e/<slug:slug>/tables/<str:table>/", views.table, name="table"),
    path("e/<slug:slug>/teams/<int:pk>/", views.team, name="team"),
    path("e/<slug:slug>/rules/", views.rules, name="rules"),
    path("e/<slug:slug>/projector/", projector.projector, name="projector"),
    path("e/<slug:slug>/projector/code.svg", projector.board_code, name="board_code"),
    path("e/<slug:slug>/check/", checker.checker, name="event_checker"),
    path("e/<slug:slug>/check/crib/", checker.crib, name="event_crib"),
    path("check/", checker.checker, name="checker"),
    path("check/crib/", checker.crib, name="crib"),
    path("language/", views.switch_language, name="language"),
    path("e/<slug:slug>/staff/", views.staff_entrance, name="staff"),
]
