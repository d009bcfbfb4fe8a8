"""What follows an event in one app, in all the others. Each list runs from top to bottom.

A lower app cannot import a higher one, so it sends a signal. Nothing is connected to one anywhere but here.
"""

from collections.abc import Callable
from typing import Any

from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import Signal
from oauth2_provider.models import AccessToken, RefreshToken

import accounts.api.app_offers
import accounts.signals
import games.api.clubs.shapes
import games.api.export
import games.api.people.friends
import games.api.people.talk
import games.api.push.credentials
import games.api.push.devices
import games.api.reports
import games.api.tournaments.shapes
import games.api.webhooks.of_apps
import games.signals
import stats.api.export
from accounts import reserved_names
from accounts.models import Account, Token
from accounts.services import app_offers
from games.engine.characters import CHARACTERS
from games.live import credentials
from games.models import Club, Device, Membership, Tournament, Webhook
from games.notifications import dispatch
from games.services import (
    archive,
    clubs,
    devices,
    feeds,
    friends,
    people,
    reports,
    talk,
    webhook_deliveries,
    webhooks,
)
from games.services.lobby import guest_games
from games.services.tournaments import entries, progress
from stats.services import clubs as club_boards
from stats.services import dailies, overdue, results
from stats.services import people as boards

Steps = list[Callable[..., Any]]

WHEN_A_GAME_FINISHES: Steps = [
    dispatch.announce_result,
    progress.record_result,
    results.record_with_the_last_move,
]
WHEN_AN_ACCOUNT_IS_DELETED: Steps = [
    # First, so that its streams are not told of the games that it leaves.
    credentials.end_streams,
    entries.withdraw_from_all,
    people.leave_every_game,
    clubs.leave_every_club,
    reports.delete_all,
    talk.delete_all,
    friends.delete_all,
    feeds.forget_updates,
    webhooks.delete_all,
    devices.delete_all,
    app_offers.decline_all,
    boards.leave_the_boards,
    archive.enqueue_deletion_of_games,
]
WHEN_AN_ACCOUNT_IS_RENAMED: Steps = [
    people.show_new_name,
    webhook_deliveries.show_new_name,
    boards.join_the_boards_at_once,
]
IN_AN_EXPORT: Steps = [
    games.api.export.export_games,
    games.api.clubs.shapes.export_clubs,
    games.api.reports.export_reports,
    games.api.people.talk.export_talk,
    games.api.people.friends.export_friends,
    games.api.export.export_webhooks,
    games.api.tournaments.shapes.export_tournaments,
    games.api.webhooks.of_apps.export_app_webhooks,
    games.api.push.devices.export_devices,
    games.api.push.credentials.export_credentials,
    accounts.api.app_offers.export_offers,
    stats.api.export.export_statistics,
]


def connect() -> None:
    reserved_names.reserve(character.name for character in CHARACTERS)
    _on(games.signals.finished, WHEN_A_GAME_FINISHES)
    _on(games.signals.seat_moved, [results.count_again])
    _on(games.signals.long_wait_ended, [overdue.bring_back_at_once])
    _on(games.signals.entering_daily, [dailies.refuse_if_barred])
    _on(accounts.signals.deleting, WHEN_AN_ACCOUNT_IS_DELETED)
    _on(accounts.signals.renamed, WHEN_AN_ACCOUNT_IS_RENAMED)
    _on(accounts.signals.exporting, IN_AN_EXPORT)
    _on(accounts.signals.guest_signed_in, [guest_games.bring_all])
    _on(accounts.signals.recovered, [webhooks.delete_all])
    _on(accounts.signals.away_changed, [people.show_absence])
    _on(accounts.signals.unsubscribed, [people.stop_turn_emails])
    # These rows are also written by the admin, by cascades and by the OAuth toolkit.
    _on(
        post_save,
        [credentials.end_streams_if_suspended, boards.enqueue_recount, dailies.note_suspension],
        Account,
    )
    _on(post_delete, [credentials.end_streams_of_token], Token)
    _on(post_delete, [credentials.end_streams_of_app_token, webhooks.drop_if_revoked], AccessToken)
    _on(post_delete, [devices.drop_if_signed_out], Token)
    _on(post_delete, [devices.drop_if_signed_out, webhooks.enqueue_grant_check], AccessToken)
    _on(post_save, [webhooks.note_grant], RefreshToken)
    _on(post_delete, [devices.note_deletion], Device)
    _on(post_delete, [entries.withdraw_from_club, clubs.stop_watching], Membership)
    _on(pre_delete, [progress.abandon], Tournament)
    _on(pre_delete, [webhooks.note_deletion], Webhook)
    _on(post_delete, [webhooks.note_deletion], Webhook)
    _on(post_save, [club_boards.note_new_member], Membership)
    _on(post_delete, [club_boards.note_lost_member], Membership)
    _on(post_delete, [club_boards.note_lost_club], Club)


def _on(signal: Signal, steps: Steps, sender: type | None = None) -> None:
    for step in steps:
        signal.connect(step, sender)
