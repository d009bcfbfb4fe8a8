"""Clubs and their members."""

import re
from functools import partial
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.response import Response

from accounts import scopes
from accounts.api.permissions import HasScope
from accounts.refusals import MUTED
from config.core.http.idempotency import idempotent
from config.core.http.openapi import operation, page_of
from config.core.http.pagination import PageQuery, site_url
from config.core.http.problems import NOT_FOUND
from config.core.http.serializers import Input, Nothing, Switch
from config.core.http.views import ApiRequest, ApiView, ListView
from config.core.text import tidy
from games import refusals
from games.api import fields
from games.api.clubs.shapes import Club, ClubInvitation, Member, present_club, present_member
from games.db import clubs as queries
from games.models import Membership
from games.services import clubs

CLUB_ID = OpenApiParameter("id", str, OpenApiParameter.PATH, description="The club's id.")
USERNAME = OpenApiParameter("username", str, OpenApiParameter.PATH, description="The member's name.")
ORGANISING = (NOT_FOUND, refusals.NOT_ORGANISER)
club_operation = partial(operation, tag="clubs", parameters=[CLUB_ID])
member_operation = partial(
    operation, tag="clubs", parameters=[CLUB_ID, USERNAME], refuses=[*ORGANISING, refusals.LAST_ORGANISER]
)


class ClubInput(Input):
    """What the club is called."""

    name = fields.Title()


class InviteCodeInput(Input):
    """What an organiser gave you."""

    invite_code = serializers.CharField(max_length=500, help_text="Or the whole `invite_url`. In any case.")

    def validate_invite_code(self, typed: str) -> str:
        last_part = re.split("[?&]", tidy(typed).rpartition("/join/")[2])[0]
        return "".join(filter(str.isalnum, last_part)).lower()


class MemberInput(Input):
    """A member's role."""

    organiser = Switch()


class ClubView(ApiView):
    compressed_methods = ()  # An organiser's answer holds the invite code.
    throttle_scope: Any = "club-changes"

    def show(self, club_id: str, status: int = 200) -> Response:
        own = queries.memberships_of(self.request.user).filter(club=club_id).first()
        if own is None:
            raise NOT_FOUND()
        headers = {"Location": f"/api/v1/clubs/{club_id}"} if status == 201 else None
        return Response(present_club(own, self.request.user, site_url(self.request)), status, headers=headers)


class Clubs(ClubView, ListView):
    ordering = ["id"]

    def get_queryset(self) -> QuerySet[Membership]:
        return queries.memberships_of(self.request.user)

    def present(self, found: list[Membership]) -> list[Club]:
        return [present_club(own, self.request.user, site_url(self.request)) for own in found]

    @operation("list_clubs", "List my clubs", tag="clubs", query=PageQuery, answers={200: page_of(Club)})
    def get(self, request: ApiRequest) -> Response:
        """In the order in which you joined them."""
        return self.page()

    @operation(
        "create_club",
        "Start a club",
        tag="clubs",
        body=ClubInput,
        answers={201: Club},
        refuses=[MUTED, refusals.TOO_MANY_CLUBS],
    )
    @idempotent
    def post(self, request: ApiRequest) -> Response:
        """You are its first organiser. Give `invite_url`, or `id` and `invite_code`, to those who should join."""
        return self.show(
            clubs.create(account=request.user, **ClubInput.from_body(request), now=self.now).id, 201
        )


class OneClub(ClubView):
    scope = {"DELETE": scopes.OWNER}

    @club_operation("get_club", "Look at a club", answers={200: Club}, refuses=[NOT_FOUND])
    def get(self, request: ApiRequest, id: str) -> Response:
        """For its members. Its tables are in `GET /games?club=`."""
        return self.show(id)

    @club_operation(
        "rename_club", "Rename a club", body=ClubInput, answers={200: Club}, refuses=[*ORGANISING, MUTED]
    )
    def patch(self, request: ApiRequest, id: str) -> Response:
        """For an organiser."""
        clubs.rename(account=request.user, club_id=id, **ClubInput.from_body(request))
        return self.show(id)

    @club_operation("delete_club", "Delete a club", answers={204: None}, refuses=ORGANISING)
    def delete(self, request: ApiRequest, id: str) -> Response:
        """For good, with its boards and tournaments. Waiting tables are cancelled, and players keep their games."""
        clubs.delete(account=request.user, club_id=id, now=self.now)
        return Response(status=204)


class Invitation(ApiView):
    permission_classes = [IsAuthenticatedOrReadOnly, HasScope]

    @club_operation(
        "get_club_invitation",
        "See what an invite code opens",
        query=InviteCodeInput,
        answers={200: ClubInvitation},
        refuses=[NOT_FOUND],
    )
    def get(self, request: ApiRequest, id: str) -> Response:
        """It needs no token, so that a newcomer sees the club's name before signing up."""
        club = clubs.invited_to(account=request.user, club_id=id, **InviteCodeInput.from_query(request))
        return Response(ClubInvitation(club.id, club.name))


class InviteCode(ClubView):
    @club_operation("renew_invite_code", "Renew the invite code", answers={200: Club}, refuses=ORGANISING)
    @idempotent
    def post(self, request: ApiRequest, id: str) -> Response:
        """The old code and link stop working. The new ones also work for those who were removed."""
        Nothing.from_body(request)
        clubs.renew_invite_code(account=request.user, club_id=id)
        return self.show(id)


class Join(ClubView):
    @club_operation(
        "join_club",
        "Join a club",
        body=InviteCodeInput,
        answers={200: Club},
        refuses=[NOT_FOUND, refusals.BLOCKED, refusals.CLUB_FULL, refusals.TOO_MANY_CLUBS],
    )
    @idempotent
    def post(self, request: ApiRequest, id: str) -> Response:
        """A wrong code is a 404. A block between you and an organiser is a 403. Asking again changes nothing."""
        clubs.join(account=request.user, club_id=id, **InviteCodeInput.from_body(request), now=self.now)
        return self.show(id)


class Leave(ClubView):
    @club_operation(
        "leave_club", "Leave a club", answers={204: None}, refuses=[NOT_FOUND, refusals.LAST_ORGANISER]
    )
    @idempotent
    def post(self, request: ApiRequest, id: str) -> Response:
        """You give up your seats at its waiting tables. Your games that have started go on."""
        Nothing.from_body(request)
        clubs.leave(account=request.user, club_id=id, now=self.now)
        return Response(status=204)


class Members(ListView):
    ordering = ["account__name_key"]

    def get_queryset(self) -> QuerySet[Membership]:
        club = queries.membership(self.request.user, self.kwargs["id"]).club
        return club.memberships.filter(account__deleted_at=None).select_related("account")

    def present(self, found: list[Membership]) -> list[Member]:
        return [present_member(member) for member in found]

    @club_operation(
        "list_members",
        "List the members",
        query=PageQuery,
        answers={200: page_of(Member)},
        refuses=[NOT_FOUND],
    )
    def get(self, request: ApiRequest, id: str) -> Response:
        """By name."""
        return self.page()


class OneMember(ClubView):
    @member_operation("change_member", "Change a member's role", body=MemberInput, answers={200: Member})
    def patch(self, request: ApiRequest, id: str, username: str) -> Response:
        """An organiser can make others organisers, and make any organiser but the last a plain member."""
        body = MemberInput.from_body(request)
        member = clubs.set_organiser(
            account=request.user, club_id=id, username=username, now=self.now, **body
        )
        return Response(present_member(member))

    @member_operation("remove_member", "Remove a member", answers={204: None})
    def delete(self, request: ApiRequest, id: str, username: str) -> Response:
        """For an organiser. It is as if they had left, except that the present invite code is closed to them."""
        clubs.remove_member(account=request.user, club_id=id, username=username, now=self.now)
        return Response(status=204)
