from django.urls import path

from tournament.web.referee import hands, pad, penalties, phones, queries, records, rulings, tables

app_name = "referee"
urlpatterns = [
    path("", tables.my_tables, name="tables"),
    path("penalties/", penalties.penalties, name="penalties"),
    path("penalties/<uuid:key>/withdraw/", penalties.withdraw, name="withdraw_penalty"),
    path("<str:table>/", tables.table_sheet, name="table"),
    path("<str:table>/hands/<int:number>/", hands.enter, name="hand"),
    path("<str:table>/hands/<int:number>/void/", hands.void, name="void"),
    path("<str:table>/hands/<int:number>/record/", records.record, name="record"),
    path("<str:table>/hands/<int:number>/moves/", records.recorder, name="recorder"),
    path("<str:table>/pad/", pad.pad, name="pad"),
    path("<str:table>/phones/", phones.card_table, name="card_table"),
    path("<str:table>/queries/<uuid:key>/", queries.answer, name="answer_query"),
    path("<str:table>/draw/", rulings.draw, name="draw"),
    path("<str:table>/substitute/", rulings.substitute, name="substitute"),
    path(
        "<str:table>/substitute/<uuid:key>/withdraw/", rulings.withdraw, name="withdraw_substitute"
    ),
    path("<str:table>/close/", rulings.close, name="close"),
    path("<str:table>/reopen/", rulings.reopen, name="reopen"),
]
