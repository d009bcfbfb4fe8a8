"""The house rules, and the numbers that follow from them."""

from typing import Annotated, Literal

from msgspec import Meta

from games.engine.values import Cards, Value
from games.rulesets.kentucky_discard.cards import PACK, PACK_WITH_ONES

BID_STEP = 5


class DiscardOptions(Value, frozen=True):
    """Kentucky Discard's house rules. The defaults are the tournament game."""

    target: Annotated[int, Meta(ge=100, le=1000, description="The total that ends the match.")] = 300
    ones_high: Annotated[
        bool, Meta(description="Add the four 1s, which rank above the 14s and count 15 each.")
    ] = False
    bird: Annotated[
        Literal["high", "low", "ten-and-a-half"],
        Meta(description="The Bird's rank among the trumps. Unless it is high, it must follow suit."),
    ] = "high"
    first_lead: Annotated[
        Literal["left-of-dealer", "bidder", "left-of-bidder"], Meta(description="Who leads the first trick.")
    ] = "left-of-dealer"
    all_pass: Annotated[
        Literal["redeal", "dealer-bids"],
        Meta(description="After three passes and no bid, the dealer may pass and deal again, or must bid."),
    ] = "redeal"
    counters_in_nest: Annotated[
        bool, Meta(description="If false, the bidder discards only as many counters as cannot be avoided.")
    ] = True
    trump_before_nest: Annotated[bool, Meta(description="The bidder names trump before seeing the nest.")] = (
        False
    )
    last_trick_bonus: Annotated[
        Literal[0, 20], Meta(description="Extra points for the last trick, added to the highest bid too.")
    ] = 0

    @property
    def pack(self) -> Cards:
        return PACK_WITH_ONES if self.ones_high else PACK

    @property
    def hand_size(self) -> int:
        return 10 if self.ones_high else 9

    @property
    def lowest_bid(self) -> int:
        return 100 if self.ones_high else 70

    @property
    def deal_points(self) -> int:
        """All the points of one deal, which is also the highest bid."""
        return (180 if self.ones_high else 120) + self.last_trick_bonus

    @property
    def deal_limit(self) -> int:
        """Fifty deals, and in proportion, rounded up, for a target above 300."""
        return max(50, -(-self.target * 50 // 300))
