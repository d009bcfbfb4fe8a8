"""A club's head-to-head records and its published board. To outsiders there is no such club."""

from functools import partial
from html import escape
from typing import Annotated

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.response import Response

from config.core import limits
from config.core.http import cache, problems
from config.core.http.cache import IF_NONE_MATCH, cacheable
from config.core.http.openapi import Shape, about, operation, page_of
from config.core.http.pagination import PageQuery, cursor_link, read_cursor, site_url
from config.core.http.serializers import Choice, Nothing, plain
from config.core.http.views import ApiRequest, ApiView
from games.catalog import CATALOG
from games.db import clubs as memberships
from games.refusals import NOT_ORGANISER
from stats import boards
from stats.api import audience
from stats.api.audience import CLUB_ID
from stats.api.leaderboards import BoardQuery, period_named
from stats.models import Publication
from stats.queries import rivalries
from stats.services import clubs

club_operation = partial(operation, tag="clubs", parameters=[CLUB_ID], refuses=[problems.NOT_FOUND])
organiser_operation = partial(club_operation, refuses=[problems.NOT_FOUND, NOT_ORGANISER])


class HeadToHeadQuery(PageQuery):
    player = serializers.CharField(
        required=False, max_length=limits.TYPED_NAME_LENGTH, help_text="A member's name. Yours by default."
    )
    type = Choice([boards.ALL, *CATALOG], default=boards.ALL, help_text="A game type.")


class HeadToHead(Shape):
    """A member's record against another, in the club's games with the two on different sides."""

    player_id: Annotated[str, about("The opponent's.")]
    username: str
    games: int
    won: Annotated[int, about("The member won, and this opponent did not.")]
    lost: Annotated[int, about("This opponent won, and the member did not.")]


class HeadToHeads(ApiView):
    @club_operation(
        "list_head_to_head",
        "List a member's head-to-head records",
        parameters=[CLUB_ID, IF_NONE_MATCH],
        query=HeadToHeadQuery,
        answers={200: page_of(HeadToHead), 304: None},
    )
    def get(self, request: ApiRequest, id: str) -> HttpResponseBase:
        """Against each present member, most games first. A game that a third side won is neither won nor lost."""
        club, query = audience.club_asked_for(request, {"club": id}), HeadToHeadQuery.from_query(request)
        player = rivalries.member_named(club, query["player"]) if "player" in query else request.user.id
        if player is None:
            raise problems.NOT_FOUND()
        position = read_cursor(request, query["cursor"]) if "cursor" in query else rivalries.TOP
        found = rivalries.after(player, club, query["type"], position, query["limit"] + 1)
        page = [HeadToHead(*row) for row in found[: query["limit"]]]
        following = (
            cursor_link(request, (page[-1].games, page[-1].player_id)) if len(found) > len(page) else None
        )
        return cacheable(request, {"results": page, "next": following}, cache.PRIVATE)


class PublishedBoardInput(BoardQuery):
    """Which of the club's boards to publish."""

    month = serializers.CharField(
        default="current", max_length=20, help_text="`2030-01`, `current` or `all-time`."
    )


class PublishedBoard(Shape):
    """A club's board that anybody with its address can see: names and totals, and nothing else of the club."""

    month: Annotated[str, about("Such as `2030-01`, or `current` or `all-time`.")]
    type: Annotated[str, about("A game type, or `all`.")]
    pool: str
    url: str
    html: Annotated[str, about("One line that shows it in another site.")]


class ClubEmbed(Shape):
    """What a club shows to the world."""

    board: Annotated[PublishedBoard | None, about("Null unless an organiser has published one.")]


class Embed(ApiView):
    throttle_scope = "club-changes"

    @club_operation("get_club_embed", "See which board a club has published", answers={200: ClubEmbed})
    def get(self, request: ApiRequest, id: str) -> Response:
        """Every member can, since their name may be on it."""
        club = memberships.membership(request.user, id).club_id
        Nothing.from_query(request)
        return Response(_present(request, Publication.objects.filter(club=club).first()))

    @organiser_operation(
        "publish_club_board",
        "Publish one of a club's boards",
        body=PublishedBoardInput,
        answers={200: ClubEmbed},
    )
    def put(self, request: ApiRequest, id: str) -> Response:
        """For an organiser. It replaces any other, at the same address."""
        club = memberships.organiser(request.user, id).club_id
        board = PublishedBoardInput.from_body(request)
        board["month"] = (
            "current" if plain(board["month"]) == "current" else period_named(board["month"], self.now)
        )
        return Response(_present(request, clubs.publish(club_id=club, **board)))

    @organiser_operation("withdraw_club_board", "Stop publishing a club's board", answers={204: None})
    def delete(self, request: ApiRequest, id: str) -> Response:
        """For an organiser. The address never works again."""
        clubs.withdraw(club_id=memberships.organiser(request.user, id).club_id)
        return Response(status=204)


def _present(request: ApiRequest, published: Publication | None) -> ClubEmbed:
    if published is None:
        return ClubEmbed(None)
    url = f"{site_url(request)}/embed/clubs/{published.key}"
    title = escape(_("Leaderboard"))
    line = f'<iframe src="{escape(url)}" title="{title}" width="320" height="480"></iframe>'
    return ClubEmbed(PublishedBoard(published.month, published.type, published.pool, url, line))
