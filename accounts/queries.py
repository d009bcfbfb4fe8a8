"""Reads that the API and the pages share."""

from collections import defaultdict
from collections.abc import Sequence

from oauth2_provider.models import RefreshToken

from accounts.models import Account, App


def granted_scopes(account: Account, apps: Sequence[App]) -> dict[int, set[str]]:
    """What each of these apps may do for the player, over all the devices that it is signed in on."""
    live = RefreshToken.objects.filter(user=account, revoked=None, application__in=[app.pk for app in apps])
    granted = defaultdict(set)
    for app_id, scope in live.values_list("application", "access_token__scope").distinct():
        granted[app_id].update((scope or "").split())
    return granted
