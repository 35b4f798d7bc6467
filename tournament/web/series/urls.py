from django.urls import include, path

from tournament.web.series import contests, control, merges, public

app_name = "series"
of_a_series = [
    path("", public.table, name="table"),
    path("projector/", public.table, {"page": "projector"}, name="projector"),
    path("projector/code.svg", public.code, name="code"),
    path("points.csv", public.download, {"suffix": "csv"}, name="csv"),
    path("points.xlsx", public.download, {"suffix": "xlsx"}, name="xlsx"),
    path("control/", control.control, name="control"),
    path("control/settings/", control.settings, name="settings"),
    path("control/history/", control.history, name="history"),
    path("control/delete/", control.delete, name="delete"),
    path("control/events/", contests.new_event, name="add_event"),
    path("control/contests/", contests.new_contest, name="add_contest"),
    path("control/contests/<int:pk>/", contests.contest, name="contest"),
    path("control/contests/<int:pk>/remove/", contests.remove, name="remove_contest"),
    path("control/merges/", merges.new_merge, name="add_merge"),
    path("control/merges/<int:pk>/undo/", merges.undo, name="undo_merge"),
]
urlpatterns = [
    path("series/new/", control.new_series, name="new"),
    path("s/<slug:series>/", include(of_a_series)),
]
