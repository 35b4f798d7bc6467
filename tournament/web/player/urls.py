from django.urls import path

from tournament.web.player import entrance, hands, own, playing, sign_up

app_name = "player"
urlpatterns = [
    path("link/<slug:token>/", entrance.open_link, name="link"),
    path("link/<slug:token>/withdraw/", sign_up.withdraw, name="withdraw"),
    path("sign-up/", sign_up.sign_up_form, name="sign_up"),
    path("me/", own.own_page, name="own"),
    path("me/check-in/", own.check_in, name="check_in"),
    path("me/leave/", entrance.leave, name="leave"),
    path("me/<str:table>/play/", playing.card_table, name="card_table"),
    path("me/<str:table>/replays/<int:number>/", playing.replay, name="replay"),
    path("me/<str:table>/query/", hands.query, name="query"),
    path("me/<str:table>/hands/<int:number>/", hands.mend, name="mend"),
    path("me/<str:table>/hands/<int:number>/confirm/", hands.confirm, name="confirm"),
]
