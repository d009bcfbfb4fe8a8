"""An operator voids a game or bars an account, or takes that back. Boards, ratings and titles follow."""

from datetime import datetime

from django.db import transaction

from accounts.models import Account
from config.core.jobs import outbox
from games.db import store
from games.services.play import game_end
from games.services.tournaments import progress
from stats import emails
from stats.models import Bar, Void
from stats.services import dailies
from stats.services.people import recount_player
from stats.services.results import record_game
from stats.services.transactions import do_or_enqueue


def impose(*, sanction: Void | Bar, operator: Account, now: datetime) -> None:
    sanction.imposed_by, sanction.imposed_at = operator, now
    _enforce(sanction, now)


def lift(*, sanction: Void | Bar, reason: str, operator: Account, now: datetime) -> None:
    sanction.reason_for_lifting, sanction.lifted_by, sanction.lifted_at = reason, operator, now
    _enforce(sanction, now)


@transaction.atomic
def _enforce(sanction: Void | Bar, now: datetime) -> None:
    sanction.save()
    if isinstance(sanction, Void):
        # The game before the statistics, as its last move locks them.
        if game := store.read(sanction.game_id):
            game_end.mark_voided(game, now, voided=sanction.lifted_at is None)
            progress.count_again(game_id=game.id)
        do_or_enqueue(record_game, now=now, key=sanction.game_id, game_id=sanction.game_id)
    else:
        do_or_enqueue(recount_player, now=now, key=sanction.account_id, account_id=sanction.account_id)
        dailies.enqueue_review(account_id=sanction.account_id, now=now)
        outbox.enqueue("stats.tasks.send_bar_email", now=now, key=sanction.account_id, bar_id=sanction.id)


def tell_of_bar(*, bar_id: int) -> None:
    """As the bar stands now: in force, or lifted."""
    bar = Bar.objects.get(id=bar_id)
    if bar.account.email_notices:
        emails.send_bar(bar)
