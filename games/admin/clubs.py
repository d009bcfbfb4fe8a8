"""Clubs. The invite code is not shown, since it would let an operator in as a member."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from config.core.admin import GuardedAdmin
from games.models import Club, Membership
from games.services import clubs


@admin.register(Club)
class ClubAdmin(GuardedAdmin[Club]):
    list_display = ("name", "members", "created_at")
    fields = ("id", *list_display)
    search_fields = ("id__exact", "name")
    ordering = ("-created_at",)
    actions = ("remove_names",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return super().get_queryset(request).annotate(members=Count("memberships"))

    @admin.display(ordering="members")
    def members(self, club: Club) -> int:
        return vars(club)["members"]

    @admin.action(description="Replace the selected clubs' names", permissions=["operate"])
    def remove_names(self, request: HttpRequest, selected: QuerySet[Club]) -> None:
        self.message_user(request, f"Clubs renamed: {clubs.remove_names(selected=selected)}.")

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return request.user.has_perm("games.delete_club")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would ask for the right to delete each row that goes with a club."""
        return [str(club) for club in objs], {"clubs": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Club) -> None:
        clubs.dissolve(club=obj, now=timezone.now())

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        for club in queryset:
            self.delete_model(request, club)


@admin.register(Membership)
class MembershipAdmin(GuardedAdmin[Membership]):
    list_display = fields = ("account", "club", "organiser", "joined_at")
    list_filter = ("organiser",)
    list_select_related = ("account", "club")
    search_fields = ("club__id__exact", "club__name", "account__name_key")
    ordering = ("-id",)
    actions = ("appoint",)

    @admin.action(description="Make the selected members organisers", permissions=["operate"])
    def appoint(self, request: HttpRequest, selected: QuerySet[Membership]) -> None:
        appointed = clubs.appoint(selected=selected, now=timezone.now())
        self.message_user(request, f"Organisers appointed: {appointed}.")
