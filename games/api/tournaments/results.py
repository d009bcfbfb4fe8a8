"""A tournament's standings, its boards and its rounds."""

from collections import Counter
from functools import cached_property
from typing import Any

from django.db.models import Max, QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.response import Response

from accounts.names import name_key
from config.core import limits
from config.core.http.openapi import page_of
from config.core.http.pagination import PageQuery, cursor_link, read_cursor
from config.core.http.problems import NOT_FOUND
from config.core.http.views import ApiRequest, ListView
from games import refusals
from games.api import snapshots
from games.api.tournaments import shapes
from games.api.tournaments.views import TOURNAMENT_ID, TournamentView, tournament_operation
from games.db import queries, tournaments
from games.engine import characters
from games.models import Appearance, Game

NUMBER = OpenApiParameter("number", int, OpenApiParameter.PATH, description="From 1.")
_ROW = "place account__deleted_at rank account_id account__username score played withdrawn account__bot"


class StandingsQuery(PageQuery):
    around = serializers.CharField(
        required=False,
        max_length=limits.TYPED_NAME_LENGTH,
        help_text="A username: the page has that entrant in its middle.",
    )


class Standings(TournamentView):
    @tournament_operation(
        "get_tournament_standings",
        "Read the standings",
        query=StandingsQuery,
        answers={200: shapes.TournamentStandings},
        refuses=[NOT_FOUND, refusals.NOT_RANKED],
    )
    def get(self, request: ApiRequest, id: str) -> Response:
        """Entrants only: the pacers are on the boards. Until the close, every result can move every score."""
        entrants, query = self.tournament.entrants, StandingsQuery.from_query(request)
        first, limit = self._first_place(query), query["limit"]
        found = entrants.filter(place__gte=first).order_by("place", "id").values_list(*_ROW.split())
        rows = list(found[: limit + 1])
        return Response(
            shapes.TournamentStandings(
                results=[_standing(*row) for row in rows[:limit]],
                next=cursor_link(request, rows[limit][0], around=None) if len(rows) > limit else None,
                previous=cursor_link(request, max(1, first - limit), around=None) if first > 1 else None,
            )
        )

    def _first_place(self, query: dict[str, Any]) -> int:
        if "cursor" in query:
            return read_cursor(self.request, query["cursor"])
        if "around" not in query:
            return 1
        sought = self.tournament.entrants.filter(account__name_key=name_key(query["around"]), excluded=False)
        for place in sought.values_list("place", flat=True):
            return max(1, place - query["limit"] // 2)
        raise refusals.NOT_RANKED()


def _standing(_place: int, deleted_at: object, *fields: Any) -> shapes.TournamentStanding:
    fields += (deleted_at is not None,)
    return shapes.TournamentStanding(*fields)


class Boards(TournamentView, ListView):
    def get_queryset(self) -> Any:
        tournament = self.tournament
        if tournament.is_swiss:
            return []
        own = tournament.appearances.filter(entrant__account=self.request.user) if self.request.user else []
        by_number = {appearance.number: appearance for appearance in own}
        tallies = tournaments.tallies(tournaments.results(tournament)) if tournament.has_closed else None
        return [
            _board(number, by_number.get(number), None if tallies is None else tallies[number])
            for number in range(1, tournament.length + 1)
        ]

    @tournament_operation(
        "list_tournament_boards",
        "List the boards",
        query=PageQuery,
        answers={200: page_of(shapes.TournamentBoard)},
    )
    def get(self, request: ApiRequest, id: str) -> Response:
        """Each with your own result, and from the close with the field's. A Swiss has none."""
        return self.page()


def _board(number: int, own: Appearance | None, tally: Counter[int] | None) -> shapes.TournamentBoard:
    game_id, result = (own.game_id, own.result) if own else (None, None)
    if not tally:
        return shapes.TournamentBoard(number, game_id, result, None, None, None, None)
    return shapes.TournamentBoard(
        number=number,
        game_id=game_id,
        result=result,
        points=0 if result is None else tournaments.points(result, tally),
        most_points=tally.total() - (result is not None),
        best=max(tally),
        average=sum(value * times for value, times in tally.items()) / tally.total(),
    )


class BoardResults(TournamentView, ListView):
    ordering = ["-result", "id"]

    @cached_property
    def results(self) -> QuerySet[Appearance]:
        tournament, number = self.tournament, self.kwargs["number"]
        if tournament.is_swiss or not 1 <= number <= tournament.length:
            raise NOT_FOUND()
        if not tournament.has_closed:
            raise refusals.TOURNAMENT_NOT_FINISHED()
        return tournaments.results(tournament).filter(number=number)

    def get_queryset(self) -> QuerySet[Appearance]:
        return self.results.exclude(entrant__excluded=True).select_related("entrant__account")

    def present(self, found: list[Appearance]) -> list[shapes.BoardResult]:
        tally = tournaments.tallies(self.results)[self.kwargs["number"]]
        return [_board_result(appearance, tally) for appearance in found]

    @tournament_operation(
        "list_board_results",
        "List a board's results",
        parameters=[TOURNAMENT_ID, NUMBER],
        query=PageQuery,
        answers={200: page_of(shapes.BoardResult)},
        refuses=[NOT_FOUND, refusals.TOURNAMENT_NOT_FINISHED],
    )
    def get(self, request: ApiRequest, id: str, number: int) -> Response:
        """From the close: the entrants' and the pacers', best first. You may look at each one's game."""
        return self.page()


def _board_result(appearance: Appearance, tally: Counter[int]) -> shapes.BoardResult:
    assert appearance.result is not None
    person = appearance.entrant.account if appearance.entrant else None
    return shapes.BoardResult(
        player_id=person.id if person else None,
        username=person.username if person else characters.BY_SLUG[appearance.pacer].name,
        character=appearance.pacer or None,
        bot=bool(person and person.bot),
        deleted=bool(person and person.deleted_at),
        result=appearance.result,
        points=tournaments.points(appearance.result, tally),
        game_id=appearance.game_id,
    )


class RoundTables(TournamentView, ListView):
    ordering = ["table"]

    def get_queryset(self) -> QuerySet[Game]:
        tournament, number = self.tournament, self.kwargs["number"]
        if not (tournament.is_swiss and 1 <= number <= tournament.length):
            raise NOT_FOUND()
        games = Game.objects.filter(tournament=tournament, appearances__number=number)
        return queries.with_seats(games.annotate(table=Max("appearances__table")))

    def present(self, games: list[Any]) -> list[dict[str, Any]]:
        viewer = self.request.user
        return [{"table": game.table, "game": snapshots.snapshot(game, viewer, self.now)} for game in games]

    @tournament_operation(
        "list_round_tables",
        "List a round's tables",
        parameters=[TOURNAMENT_ID, NUMBER],
        query=PageQuery,
        answers={200: page_of(shapes.RoundTable)},
    )
    def get(self, request: ApiRequest, id: str, number: int) -> Response:
        """Of a Swiss, the leaders' first. There are none until the round has started."""
        return self.page()
