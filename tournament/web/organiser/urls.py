from django.urls import include, path

from tournament.web.organiser import (
    check_in,
    control,
    leaving,
    network,
    new_event,
    officials,
    publishing,
    record,
    roster,
    seating,
    settings,
    slips,
)

app_name = "organiser"

of_an_event = [
    path("", control.control, name="control"),
    path("publish/", publishing.publish, name="publish"),
    path("reveal/", publishing.reveal, name="reveal"),
    path("copy/", new_event.copy, name="copy"),
    path("check-in/", check_in.door, name="check_in"),
    path("history/", record.history, name="history"),
    path("file/", record.download, name="download"),
    path("players/", roster.players, name="players"),
    path("players/<int:pk>/", roster.edit_player, name="player"),
    path("players/<int:pk>/erase/", leaving.erase_player, name="erase_player"),
    path("players/removed/erase/", leaving.erase_removed, name="erase_removed"),
    path("teams/new/", roster.new_team, name="new_team"),
    path("teams/<int:pk>/", roster.edit_team, name="team"),
    path("officials/", officials.officials, name="officials"),
    path("officials/<int:pk>/", officials.edit_official, name="official"),
    path("officials/<int:pk>/remove/", officials.remove_official, name="remove_official"),
    path("officials/<int:pk>/password/", officials.new_password, name="reset_password"),
    path("slips/", slips.slips, name="slips"),
    path("slips/<int:pk>/", slips.edit_slip, name="slip"),
    path("slips/print/", slips.print_slips, name="print_slips"),
    path("network/", network.network, name="network"),
    path("requests/", control.answer_request, name="answer_request"),
    path("settings/", settings.overview, name="settings"),
    path("settings/event/", settings.details, name="details"),
    path("settings/privacy/", settings.privacy, name="privacy"),
    path("settings/rules/", settings.rules, name="rules"),
    path("settings/erase/", leaving.erase_names, name="erase_names"),
    path("settings/delete/", leaving.delete_event, name="delete_event"),
    path("stages/<slug:kind>/format/", settings.stage_format, name="format"),
    path("stages/<slug:kind>/", seating.seat, name="seating"),
    path("stages/<slug:kind>/keep/", seating.keep, name="keep_seating"),
    path("stages/<slug:kind>/clear/", seating.clear, name="clear_seating"),
]

urlpatterns = [
    path("events/new/", new_event.new_event, name="new_event"),
    path("events/import/", new_event.upload_event, name="upload_event"),
    path("erasures/<uuid:id>/", leaving.progress, name="erasure"),
    path("e/<slug:slug>/control/", include(of_an_event)),
]
