"""Finding people: by the start of a name, and in a player's list of friends."""

import re
import unicodedata
from functools import cache

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Left
from django.db.models.lookups import In

from accounts.models import Account
from accounts.names import name_key
from config.core.db import sql
from games.models import Block, Follow

# What is typed for a letter that the keyboard lacks, where Unicode does not take the letter apart.
_TYPED_AS = dict(zip("øłđıәғқңөұүһі", "oldiагкноуухи", strict=True))
_MARKS = "[\u0300-\u036f]*"


@cache
def _spellings() -> dict[str, str]:
    """For each plain Latin or Cyrillic letter, those with an accent that it may stand for."""
    found: dict[str, str] = {}
    for letter in map(chr, [*range(0xE0, 0x21C), *range(0x430, 0x4EA)]):
        plain = _TYPED_AS.get(letter) or unicodedata.normalize("NFD", letter)[0]
        if plain != letter == name_key(letter):
            found[plain] = found.get(plain, plain) + letter
    return found


def starting_with(typed: str) -> QuerySet[Account]:
    """In any case or Unicode form. A letter without its accent finds it with one too."""
    letters = [_spellings().get(letter, letter) for letter in name_key(typed)]
    pattern = _MARKS.join(f"[{one}]" if len(one) > 1 else re.escape(one) for one in letters)
    # An index cannot serve the pattern, but it can serve its first letter, and start a scan in order there.
    first = Q(*(("name_key__startswith", letter) for letter in letters[0]), _connector=Q.OR)
    if not sql.POSTGRES:
        # SQLite's LIKE uses no index, and would try each of up to thirty spellings on every later name.
        first = Q(In(Left("name_key", 1), list(letters[0])))
    return Account.objects.filter(
        first, name_key__gte=letters[0][0], name_key__regex=f"^{pattern}", is_active=True
    )


def _is_blocked(account: Account, other: OuterRef) -> Exists:
    return Exists(Block.objects.filter(Q(account=account, blocked=other) | Q(account=other, blocked=account)))


def search(typed: str, viewer: Account | None) -> QuerySet[Account]:
    """Each has `is_friend`. Guests have made-up names, and nobody could invite across a block."""
    found = starting_with(typed).filter(guest=False)
    if viewer is None:
        return found.annotate(is_friend=Value(False))
    follows = Follow.objects.filter(account=viewer, friend=OuterRef("id"))
    return found.exclude(_is_blocked(viewer, OuterRef("id"))).annotate(is_friend=Exists(follows))


def follows_of(account: Account) -> QuerySet[Follow]:
    """A friend is left out while they are suspended, or one of the two blocks the other."""
    follows = Follow.objects.filter(account=account, friend__is_active=True)
    return follows.exclude(_is_blocked(account, OuterRef("friend"))).select_related("friend")
