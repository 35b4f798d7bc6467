from django.urls import include, path

from tournament.web.paper import grid, guide, index, numbers, poster, results, tables

app_name = "paper"

pages = [
    path("", index.index, name="index"),
    path("stages/<slug:kind>/seating/", tables.seating_plan, name="seating_plan"),
    path("stages/<slug:kind>/names/", tables.find_table, name="find_table"),
    path("stages/<slug:kind>/cards/", tables.table_cards, name="table_cards"),
    path("stages/<slug:kind>/sheets/", tables.score_sheets, name="score_sheets"),
    path("stages/<slug:kind>/blank-sheet/", tables.blank_sheet, name="blank_sheet"),
    path("numbers/", numbers.player_numbers, name="player_numbers"),
    path("poster/", poster.poster, name="poster"),
    path("guide/", guide.referees_guide, name="referees_guide"),
    path("notice/", results.notice, name="notice"),
    path("certificates/", results.certificates, name="certificates"),
    path("grid/<str:table>/", grid.grid, name="grid"),
]

urlpatterns = [path("control/paper/", include(pages))]
