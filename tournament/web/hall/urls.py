from django.urls import include, path

from tournament.web.hall import checker, face, lists, paths, projector, searching, views, watching

app_name = "hall"
# The board leads to these, and each publication to its own.
details = [
    path("ranking/", lists.ranking, name="ranking"),
    path("places/", lists.places, name="places"),
    path("stages/<slug:kind>/", lists.stage, name="stage"),
    path("teams/<int:pk>/", paths.team, name="team"),
    path("players/<int:pk>/", paths.player, name="player"),
]
urlpatterns = [
    path("", views.home, name="home"),
    path("e/<slug:slug>/", views.board, name="board"),
    path("e/<slug:slug>/results/", views.publication, name="results"),
    path("e/<slug:slug>/results/<int:number>/", views.publication, name="publication"),
    path("e/<slug:slug>/replays/<str:table>/<int:number>/", views.replay, name="replay"),
    path("e/<slug:slug>/tables/<str:table>/", views.table, name="table"),
    path("e/<slug:slug>/tables/<str:table>/watch/", watching.watch, name="watch"),
    path("e/<slug:slug>/", include(details)),
    path("e/<slug:slug>/results/<int:number>/", include(details)),
    path("e/<slug:slug>/find/", lists.find_table, name="find_table"),
    path("e/<slug:slug>/find/<slug:kind>/", lists.find_table, name="find_table"),
    path("e/<slug:slug>/about/", face.about, name="about"),
    path("e/<slug:slug>/schedule.ics", face.calendar, name="calendar"),
    path("e/<slug:slug>/crest.png", face.crest, name="crest"),
    path("e/<slug:slug>/colours.css", face.colours, name="colours"),
    path("e/<slug:slug>/search/", searching.search_names, name="search"),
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
