"""Messages at a table. Each is an event of its game, and moves neither its version nor its clock."""

from datetime import datetime
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _

from accounts.models import Account
from accounts.refusals import MUTED, NOT_FOR_GUESTS
from config.core import limits
from games import refusals
from games.db import queries, store, talk
from games.models import Event, Game, Message, TalkState, Update
from games.notifications.notification import Topic
from games.notifications.stream import News
from games.services.changes import Change, revises, tell_changed


def say(*, game: Game, author: Account, text: str = "", phrase: str = "", now: datetime) -> Message:
    queries.own_seat(game, author)
    if text and author.guest:
        raise NOT_FOR_GUESTS(_("A guest can send phrases. To write your own words, make an account."))
    if Account.objects.filter(id=author.id, muted=True).exists():
        raise MUTED()
    message = Message(game_id=game.id, author=author, text=text, phrase=phrase, created_at=now)
    _tell(game, now, message=message)
    transaction.on_commit(lambda: _take_back_if_deleted(author))
    return message


@revises
def _tell(change: Change, *, message: Message) -> None:
    game, author = change.game, message.author
    message.seat = queries.own_seat(game, author).number
    if Message.objects.filter(game=game.id, author=author.id).count() >= limits.MESSAGES_AT_A_TABLE:
        raise refusals.TOO_MANY_MESSAGES()
    audience = talk.audience(game, author)
    change.tell({"type": "changed"}, {seat.number: talk.event_fields(message) for seat in audience})
    message.seq, message.told = game.seq, [seat.account_id for seat in audience]
    change.on_save(lambda: _store(message))
    for seat in audience:
        change.notify(Topic.MESSAGE, seat, message=message)


def _store(message: Message) -> None:
    message.save(force_insert=True)
    # The words were in the event only for the notice to open streams. Later readers get them from the message.
    Event.objects.filter(game=message.game_id, seq=message.seq).update(private_json="")


def _take_back_if_deleted(author: Account) -> None:
    """A deletion that ran while the message was being stored has missed it."""
    if Account.objects.filter(id=author.id, deleted_at__isnull=False).exists():
        delete_all(account=author)


@transaction.atomic
def change_state(
    *, account: Account, game: Game | None, read_seq: int = 0, muted: bool | None = None
) -> None:
    """The mark only moves on, since two devices may send theirs in either order."""
    state, _made = TalkState.objects.get_or_create(account_id=account.id, game_id=game and game.id)
    changes: dict[str, Any] = {"read_seq": Greatest("read_seq", min(read_seq, game.seq if game else 0))}
    TalkState.objects.filter(id=state.id).update(**changes | ({} if muted is None else {"muted": muted}))
    if muted:
        retract_updates(account=account)


def pass_on(*, game: Game, guest: Account, account: Account) -> None:
    """A guest's talk goes with their seat into an account."""
    Message.objects.filter(game=game.id, author=guest.id).update(author=account.id)
    TalkState.objects.filter(game=game.id, account=account.id).delete()
    TalkState.objects.filter(game=game.id, account=guest.id).update(account=account.id)


def remove(*, messages: QuerySet[Message], now: datetime) -> None:
    """For an operator. The tables are told, so that open screens drop them too."""
    game_ids = set(messages.values_list("game", flat=True))
    _erase(messages)
    transaction.on_commit(lambda: [tell_changed(game, now) for game in map(store.read, game_ids) if game])


def delete_all(*, account: Account, **_: Any) -> None:
    _erase(Message.objects.filter(author=account.id))
    TalkState.objects.filter(account=account.id).delete()


def _erase(messages: QuerySet[Message]) -> None:
    told = set().union(*messages.values_list("told", flat=True))
    messages.delete()
    for account_id in sorted(told):
        retract_updates(account=Account(id=account_id))


def retract_updates(*, account: Account) -> None:
    """An update whose message the account is no longer shown becomes `changed`, so that the numbering stays whole."""
    updates = Update.objects.filter(account=account.id, data_json__startswith='{"type":"message"')
    rows = updates.values_list("slot", "number", "data_json")
    found = {(slot, number): msgspec.json.decode(data_json) for slot, number, data_json in rows}
    messages = talk.messages_for(account).filter(id__in=[one["message"]["id"] for one in found.values()])
    shown = set(messages.values_list("id", flat=True))
    for (slot, number), update in found.items():
        if update.pop("message")["id"] not in shown:
            emptied = msgspec.json.encode(update | {"type": News.CHANGED}).decode()
            updates.filter(slot=slot, number=number).update(data_json=emptied)
