from django.urls import path

from games.api import afterwards, analysis, blocks, catalog, hosting, lobby, play, seats, streams, tickets

# Routes are tried in order, so the busiest come first.
urlpatterns = [
    path("games/<str:id>/moves", play.Moves.as_view()),
    path("games/<str:id>", play.OneGame.as_view()),
    path("games/<str:id>/events", play.Events.as_view()),
    path("games/<str:id>/stream", streams.OneGameStream.as_view()),
    path("games", lobby.Games.as_view()),
    path("games/<str:id>/join", seats.Join.as_view()),
    path("games/<str:id>/decline", seats.Decline.as_view()),
    path("games/<str:id>/leave", seats.Leave.as_view()),
    path("games/<str:id>/reclaim", seats.Reclaim.as_view()),
    path("games/<str:id>/hand-over", seats.HandOver.as_view()),
    path("games/<str:id>/cut", seats.Cut.as_view()),
    path("games/<str:id>/settings", seats.Settings.as_view()),
    path("games/<str:id>/invitations", hosting.Invitations.as_view()),
    path("games/<str:id>/remove", hosting.Remove.as_view()),
    path("games/<str:id>/fill", hosting.Fill.as_view()),
    path("games/<str:id>/cancel", hosting.Cancel.as_view()),
    path("games/<str:id>/rematch", lobby.Rematch.as_view()),
    path("games/<str:id>/record", afterwards.GameRecord.as_view()),
    path("games/<str:id>/replay", afterwards.GameReplay.as_view()),
    path("games/<str:id>/practice", afterwards.PracticeFrom.as_view()),
    path("games/<str:id>/hint", analysis.GameHint.as_view()),
    path("games/<str:id>/review", analysis.GameReview.as_view()),
    path("quick-match", lobby.QuickMatch.as_view()),
    path("stream-tickets", tickets.StreamTickets.as_view()),
    path("me/stream", streams.MyStream.as_view()),
    path("me/blocks", blocks.Blocks.as_view()),
    path("me/blocks/<str:username>", blocks.OneBlock.as_view()),
    path("game-types", catalog.GameTypes.as_view()),
    path("game-types/<str:type>/rules", catalog.GameRules.as_view()),
    path("characters", catalog.Characters.as_view()),
]
