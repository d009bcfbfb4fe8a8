"""My webhooks. An app sees only those that it made."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Prefetch, QuerySet
from django.dispatch import receiver
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from accounts import limits, scopes, signals
from accounts import refusals as general
from accounts.api import idempotency
from accounts.api.answers import answer, no_content
from accounts.api.base import ApiView
from accounts.api.describing import operation, page_of
from accounts.api.idempotency import idempotent
from accounts.api.inputs import Choice, Input, Nothing, Switch
from accounts.api.paging import PageQuery, page
from accounts.models import Account
from games import refusals
from games.api import webhook_shapes
from games.models import Delivery, Webhook
from games.services import deliveries, webhooks
from games.webhooks import sending, targets

WEBHOOK_ID = [OpenApiParameter("id", str, OpenApiParameter.PATH, description="The webhook's id.")]


def _url(*, required: bool) -> serializers.CharField:
    about = "An https or http URL on the public internet."
    return serializers.CharField(max_length=limits.WEBHOOK_URL_LENGTH, required=required, help_text=about)


class _Target(Input):
    url = _url(required=False)
    events = serializers.ListField(
        child=Choice(Webhook.Topic.values),
        min_length=1,
        max_length=limits.WEBHOOK_EVENTS,
        required=False,
        help_text="The types of message to send. A new webhook takes all three by default.",
    )

    def validate_url(self, text: str) -> str:
        url = targets.parse(text)
        if url is None:
            raise serializers.ValidationError(
                _("This must be a URL such as https://example.org/hook, with no name or password in it.")
            )
        try:
            with suppress(targets.UnknownHost):  # It may be known later, and every delivery checks again.
                targets.addresses_of(url)
        except targets.Forbidden:
            raise serializers.ValidationError(
                _("This leads to a private, loopback or link-local address, which this server does not call.")
            ) from None
        return str(url)

    def validate_events(self, events: list[str]) -> list[str]:
        return [topic for topic in Webhook.Topic.values if topic in events]


class WebhookInput(_Target):
    """A new webhook."""

    url = _url(required=True)


class WebhookChangeInput(_Target):
    """What to change. Fields left out keep their value."""

    enabled = Switch(required=False, help_text="Whether it is called.")


def _present(found: Iterable[Webhook]) -> list[webhook_shapes.Webhook]:
    return [
        webhook_shapes.Webhook(
            id=webhook.id,
            url=webhook.url,
            events=webhook.events,
            secret=None,
            enabled=not webhook.disabled,
            disabled_reason=webhook.disabled or None,
            client_id=webhook.app.client_id if webhook.app else None,
            created_at=webhook.created_at,
        )
        for webhook in found
    ]


def _present_log(found: Iterable[Delivery]) -> list[dict[str, Any]]:
    return [
        {
            "id": delivery.message_id,
            "message": msgspec.Raw(delivery.payload_json),
            "status": delivery.status,
            "attempts": msgspec.convert(delivery.attempts, list[webhook_shapes.DeliveryAttempt]),
            "next_attempt_at": delivery.next_attempt_at,
            "created_at": delivery.created_at,
        }
        for delivery in found
    ]


def _webhooks_of(account: Account) -> QuerySet[Webhook]:
    found = Webhook.objects.filter(account=account).select_related("app").order_by("created_at", "id")
    return found.filter(app_id=account.app_id) if account.app_id else found


@receiver(signals.exporting)
def export_webhooks(*, account: Account, now: datetime, **kwargs: Any) -> dict[str, Any]:
    in_order: Any = Prefetch("delivery_set", Delivery.objects.order_by("id"))
    found = list(_webhooks_of(account).prefetch_related(in_order))
    logs = {webhook.id: _present_log(webhook.delivery_set.all()) for webhook in found}
    return {"webhooks": _present(found), "webhook_deliveries": logs}


class _WebhookView(ApiView):
    scope = scopes.WEBHOOKS
    rate = dict.fromkeys(["POST", "PATCH"], limits.WEBHOOK_CHANGES)

    def webhook(self, webhook_id: str) -> Webhook:
        if webhook := _webhooks_of(self.account).filter(id=webhook_id).first():
            return webhook
        raise general.NOT_FOUND()


class Webhooks(_WebhookView):
    @operation(
        "list_webhooks",
        "List my webhooks",
        tag="webhooks",
        query=PageQuery,
        answers={200: page_of(webhook_shapes.Webhook)},
    )
    def get(self, request: Request) -> HttpResponse:
        """Oldest first. An app sees only those that it made."""
        query = PageQuery.from_query(request)
        return answer(page(request, query, _webhooks_of(self.account), ["created_at", "id"], _present))

    @operation(
        "create_webhook",
        "Add a webhook",
        tag="webhooks",
        body=WebhookInput,
        answers={201: webhook_shapes.Webhook},
        parameters=[idempotency.HEADER],
        refuses=[refusals.TOO_MANY_WEBHOOKS, *idempotency.REFUSALS],
    )
    def post(self, request: Request) -> HttpResponse:
        """Keep its `secret`, and check each message with any Standard Webhooks library.

        An app's webhook is deleted when the player revokes the app.
        """
        # Read before the key's transaction begins: on SQLite, every writer would wait for the name server.
        self.wanted: dict[str, Any] = {"events": Webhook.Topic.values} | WebhookInput.from_body(request)
        return self._create(request)

    @idempotent
    def _create(self, request: Request) -> HttpResponse:
        webhook = webhooks.create_webhook(account=self.account, now=self.now, **self.wanted)
        [shown] = _present([webhook])
        shown.secret = sending.secret_of(webhook.id)
        return answer(shown, 201, {"Location": f"/api/v1/me/webhooks/{webhook.id}"})


class OneWebhook(_WebhookView):
    @operation(
        "get_webhook",
        "Read a webhook",
        tag="webhooks",
        parameters=WEBHOOK_ID,
        answers={200: webhook_shapes.Webhook},
        refuses=[general.NOT_FOUND],
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """With whether it is still called, and if not, why."""
        return answer(_present([self.webhook(id)])[0])

    @operation(
        "update_webhook",
        "Change a webhook",
        tag="webhooks",
        parameters=WEBHOOK_ID,
        body=WebhookChangeInput,
        answers={200: webhook_shapes.Webhook},
        refuses=[general.NOT_FOUND, refusals.WEBHOOK_SUSPENDED],
    )
    def patch(self, request: Request, id: str) -> HttpResponse:
        """Its secret stays the same. Messages that are waiting go to the new URL."""
        webhook = self.webhook(id)
        webhooks.change_webhook(webhook=webhook, changes=WebhookChangeInput.from_body(request))
        return answer(_present([webhook])[0])

    @operation(
        "delete_webhook",
        "Delete a webhook",
        tag="webhooks",
        parameters=WEBHOOK_ID,
        answers={204: None},
        refuses=[general.NOT_FOUND],
    )
    def delete(self, request: Request, id: str) -> HttpResponse:
        """Its log and its waiting messages go with it."""
        webhooks.delete_webhook(webhook=self.webhook(id))
        return no_content()


class Deliveries(_WebhookView):
    @operation(
        "list_webhook_deliveries",
        "Read a webhook's log",
        tag="webhooks",
        parameters=WEBHOOK_ID,
        query=PageQuery,
        answers={200: page_of(webhook_shapes.Delivery)},
        refuses=[general.NOT_FOUND],
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """The last week's messages, newest first, each with its attempts."""
        log = self.webhook(id).delivery_set.all()
        return answer(page(request, PageQuery.from_query(request), log, ["-id"], _present_log))


class WebhookTest(_WebhookView):
    @operation(
        "test_webhook",
        "Send a test message",
        tag="webhooks",
        parameters=WEBHOOK_ID,
        answers={202: webhook_shapes.Delivery},
        refuses=[general.NOT_FOUND, refusals.WEBHOOK_DISABLED],
    )
    @idempotent
    def post(self, request: Request, id: str) -> HttpResponse:
        """A `webhook.test` message is sent as any other is. The log shows what became of it."""
        webhook = self.webhook(id)
        Nothing.from_body(request)
        return answer(_present_log([deliveries.send_test(webhook=webhook, now=self.now)])[0], 202)
