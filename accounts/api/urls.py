from django.urls import path

from accounts.api import me, signing_in

urlpatterns = [
    path("accounts", signing_in.AccountsView.as_view()),
    path("guests", signing_in.GuestsView.as_view()),
    path("tokens", signing_in.TokensView.as_view()),
    path("me", me.MeView.as_view()),
    path("me/away", me.AwayView.as_view()),
]
