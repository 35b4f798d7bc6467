from django.urls import path

from tournament.web.practice import views

app_name = "practice"
urlpatterns = [
    path("", views.start, name="start"),
    path("join/", views.join, name="join"),
    path("<slug:code>/", views.table, name="table"),
    path("<slug:code>/replays/<int:number>/", views.replay, name="replay"),
]
