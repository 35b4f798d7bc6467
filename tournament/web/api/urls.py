from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularSwaggerSplitView

from tournament.web.api import (
    calls,
    dealing,
    downloads,
    event_files,
    events,
    hands,
    history,
    judging,
    leaving,
    moves,
    officials,
    paper_sheets,
    penalties,
    people,
    phones,
    records,
    results,
    rosters,
    rulings,
    schema_view,
    stages,
    tables,
)

app_name = "api"

of_a_table = [
    path("", tables.TableView.as_view(), name="table"),
    path("hands/<hand:number>/", hands.HandView.as_view(), name="hand"),
    path("hands/<hand:number>/versions/", hands.HandVersionsView.as_view(), name="hand_versions"),
    path("hands/<hand:number>/void/", hands.VoidView.as_view(), name="void"),
    path("hands/<hand:number>/record/", records.RecordView.as_view(), name="record"),
    path(
        "hands/<hand:number>/record/take/",
        records.TakeRecordedResultView.as_view(),
        name="take_recorded_result",
    ),
    path(
        "hands/<hand:number>/record/uphold/",
        records.UpholdResultView.as_view(),
        name="uphold_result",
    ),
    path("hands/<hand:number>/replay/", records.HandReplayView.as_view(), name="hand_replay"),
    path("hands/<hand:number>/moves/", moves.MovesView.as_view(), name="moves"),
    path("hands/<hand:number>/moves/finish/", moves.FinishMovesView.as_view(), name="finish_moves"),
    path("desk/", dealing.DeskView.as_view(), name="desk"),
    path("desk/deal/", dealing.DealView.as_view(), name="deal"),
    path("desk/shuffle/", dealing.ShuffleView.as_view(), name="shuffle"),
    path("desk/redeal/", dealing.RedealView.as_view(), name="redeal"),
    path("desk/misdeal/", dealing.MisdealView.as_view(), name="misdeal"),
    path("calls/", calls.CallOrganiserView.as_view(), name="call"),
    path("draw/", rulings.DrawView.as_view(), name="draw"),
    path("close/", rulings.CloseView.as_view(), name="close"),
    path("reopen/", rulings.ReopenView.as_view(), name="reopen"),
    path("substitutions/", rulings.SubstitutionsView.as_view(), name="substitutions"),
    path(
        "substitutions/<uuid:id>/withdraw/",
        rulings.WithdrawSubstitutionView.as_view(),
        name="withdraw_substitution",
    ),
]

of_a_stage = [
    path("", stages.FormatView.as_view(), name="format"),
    path("proposal/", stages.ProposalView.as_view(), name="proposal"),
    path("seating/", stages.SeatingView.as_view(), name="seating"),
    path("seating/keep/", stages.KeepSeatingView.as_view(), name="keep_seating"),
    path("seating/clear/", stages.ClearSeatingView.as_view(), name="clear_seating"),
]

of_an_event: list[URLPattern | URLResolver] = [
    path("", events.EventDetailsView.as_view(), name="event"),
    path("rules/", events.RulesView.as_view(), name="rules"),
    path("privacy/", events.PrivacyView.as_view(), name="privacy"),
    path("copy/", events.CopyView.as_view(), name="copy"),
    path("check-in/", people.CheckInView.as_view(), name="check_in"),
    path("heartbeats/", tables.HeartbeatsView.as_view(), name="heartbeats"),
    path("next-step/", events.NextStepView.as_view(), name="next_step"),
    path("history/", history.HistoryView.as_view(), name="history"),
    path("erase/", leaving.EraseNamesView.as_view(), name="erase_names"),
    path("delete/", leaving.DeleteEventView.as_view(), name="delete_event"),
    path("file/", event_files.EventFileView.as_view(), name="file"),
    path("teams/", people.TeamsView.as_view(), name="teams"),
    path("teams/<int:id>/", people.TeamView.as_view(), name="team"),
    path("players/", people.PlayersView.as_view(), name="players"),
    path("players/<int:id>/", people.PlayerView.as_view(), name="player"),
    path("players/<int:id>/erase/", leaving.ErasePlayerView.as_view(), name="erase_player"),
    path("officials/", officials.OfficialsView.as_view(), name="officials"),
    path("officials/<int:id>/", officials.OfficialView.as_view(), name="official"),
    path("officials/<int:id>/password/", officials.PasswordView.as_view(), name="reset_password"),
    path("slips/", phones.SlipsView.as_view(), name="slips"),
    path("slips/printed/", phones.SlipsPrintedView.as_view(), name="slips_printed"),
    path("slips/<int:id>/", phones.SlipView.as_view(), name="slip"),
    path("phones/<int:id>/", phones.PhoneView.as_view(), name="phone"),
    path("calls/", calls.CallsView.as_view(), name="calls"),
    path("calls/<uuid:id>/answer/", calls.AnswerCallView.as_view(), name="answer_call"),
    path("stages/", stages.StagesView.as_view(), name="stages"),
    path("stages/<slug:kind>/", include(of_a_stage)),
    path("tables/", tables.TablesView.as_view(), name="tables"),
    path("tables/<str:table>/", include(of_a_table)),
    path("penalties/", penalties.PenaltiesView.as_view(), name="penalties"),
    path(
        "penalties/<uuid:id>/withdraw/",
        penalties.WithdrawPenaltyView.as_view(),
        name="withdraw_penalty",
    ),
    *rosters.urlpatterns,
    *downloads.urlpatterns,
    *paper_sheets.urlpatterns,
    path("standings/", results.StandingsView.as_view(), name="standings"),
    path("board/", results.BoardView.as_view(), name="board"),
    path("publications/", results.PublicationsView.as_view(), name="publications"),
    path("publications/<int:number>/", results.PublicationView.as_view(), name="publication"),
]

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api:reference"), name="root"),
    path("schema/", schema_view.SchemaView.as_view(), name="schema"),
    path(
        "reference/",
        SpectacularSwaggerSplitView.as_view(
            url_name="api:schema", template_name="api/reference.html"
        ),
        name="reference",
    ),
    path("join/", phones.JoinView.as_view(), name="join"),
    path("verdicts/", judging.VerdictsView.as_view(), name="verdicts"),
    path("replays/", judging.ReplaysView.as_view(), name="replays"),
    path("jobs/<uuid:id>/", judging.JobView.as_view(), name="job"),
    path("jobs/<uuid:id>/report/", judging.JobReportView.as_view(), name="job_report"),
    path("events/", events.EventsView.as_view(), name="events"),
    path("event-files/", event_files.EventFilesView.as_view(), name="event_files"),
    path("events/<slug:slug>/", include(of_an_event)),
]
