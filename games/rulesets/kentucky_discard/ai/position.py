"""A view as the compiled code needs it, and the deals that it may hide."""

from functools import cached_property
from random import Random

import numpy as np

from games.engine.search.jit import Array
from games.engine.values import Move, Play
from games.rulesets.kentucky_discard.ai.bidders import Bidders, bidders_at, with_the_nest
from games.rulesets.kentucky_discard.ai.core.layout import DEAL_SIZE, NEST, colour_of, counters
from games.rulesets.kentucky_discard.ai.core.likelihood import Evidence
from games.rulesets.kentucky_discard.ai.core.playouts import LAID, UNSETTLED, play_deals
from games.rulesets.kentucky_discard.ai.core.questions import table_after
from games.rulesets.kentucky_discard.ai.core.sampler import can_be_dealt, sample
from games.rulesets.kentucky_discard.ai.core.tricks import Table, opening
from games.rulesets.kentucky_discard.ai.masks import auction_of, places_for, terms_for
from games.rulesets.kentucky_discard.ai.networks import NEWEST
from games.rulesets.kentucky_discard.ai.outlook import Outlook
from games.rulesets.kentucky_discard.ai.stakes import Stakes, stakes_of
from games.rulesets.kentucky_discard.cards import COLOURS
from games.rulesets.kentucky_discard.memory import shown_voids
from games.rulesets.kentucky_discard.moves import Declare, NameTrump
from games.rulesets.kentucky_discard.options import BID_STEP
from games.rulesets.kentucky_discard.state import SEATS, DiscardView

DEALS_A_ROUND = 64

Start = tuple[int, int, int]
"""A trump, a nest and a card."""


class Position:
    def __init__(self, view: DiscardView, outlook: Outlook, rng: Random, nets: Array = NEWEST) -> None:
        assert view.seat is not None
        board, self.nets = view.board, nets
        self.view, self.seat, self.outlook, self.rng = view, view.seat, outlook, rng
        self.is_declared = board.phase == "playing"
        self.terms = terms_for(view.options)
        self.places = places_for(view.options, board.contract[2] if self.is_declared else COLOURS[0])
        self.hand, self.buried = self.places.mask(view.hand), self.places.mask(view.discard)
        deals_left = view.options.deal_limit - board.deal
        self._first_call, self.bidding, keenness = auction_of(
            view.options, view.scores, deals_left, board.dealer, board.calls
        )
        bidder, bid = board.bid or (0, 0)
        self.opening = opening(self.terms, board.dealer, bidder, bid // BID_STEP, keenness)
        self.plays = np.array([self.places.of[card] for _, card in board.plays], np.int64)
        self.table = table_after(self.terms, self.opening, self.plays)
        self.unseen = self.terms.pack & ~(self.hand | self.buried | self.table.gone)
        self.is_defending = (self.seat ^ bidder) & 1

    @cached_property
    def stakes(self) -> Stakes:
        return stakes_of(self.view, self.outlook.edge)

    @cached_property
    def bidders(self) -> Bidders:
        return bidders_at(self.view.options, self.seat, self.view.auctions, self.view.board.calls)

    def luck(self) -> int:
        return self.rng.getrandbits(61)

    def deals(self, rounds: int = 1) -> Array:
        """Each round is a chain of its own."""
        deals = np.empty((rounds, DEALS_A_ROUND, DEAL_SIZE), np.int64)
        for chain in deals:
            sample(self.nets, self.terms, self.evidence, self.unseen, self.luck(), chain)
        return deals.reshape(-1, DEAL_SIZE)

    def start_of(self, move: Move) -> Start:
        """Of the playouts that follow any move but a call."""
        if isinstance(move, Play):
            return 0, LAID, self.places.of[move.cards[0]]
        assert isinstance(move, Declare | NameTrump)
        nest = self.places.mask(move.discard) if isinstance(move, Declare) else UNSETTLED
        return COLOURS.index(move.trump), nest, UNSETTLED

    def takes(self, deals: Array, table: Table, starts: list[Start]) -> Array:
        """By deal and start: the bidders' take, in fives."""
        takes = np.empty((len(deals), len(starts)), np.int64)
        play_deals(self.nets, self.terms, table, deals, np.array(starts, np.int64), self.luck(), takes)
        return takes

    @cached_property
    def evidence(self) -> Evidence:
        calls = self.bidders.calls.copy()
        if self.is_declared:
            calls[self.table.bidder] = with_the_nest(calls[self.table.bidder])
        return self.facts._replace(calls=calls)

    @cached_property
    def facts(self) -> Evidence:
        """The evidence without a reading of the calls, the dearest part. It lists layouts, but cannot weigh them."""
        known = self._known()
        sizes = [self.view.options.hand_size] * SEATS + [self.terms.nest_size]
        if len(self.view.hand) > self.view.options.hand_size:
            sizes[self.seat], sizes[NEST] = len(self.view.hand), 0
        room = [size - cards.bit_count() for size, cards in zip(sizes, known, strict=True)]
        return Evidence(
            seat=self.seat,
            known=np.array(known, np.int64),
            room=np.array(room, np.int64),
            barred=np.array(self._barred(known, room), np.int64),
            calls=np.empty((0, 0)),
            first_call=self._first_call,
            amounts=np.array([amount // BID_STEP for _, amount in self.view.board.calls], np.int64),
            is_declared=self.is_declared,
            opening=self.opening,
            plays=self.plays,
            plain_partner=self.outlook.plain_partner,
            plain_opponents=self.outlook.plain_opponents,
        )

    def _known(self) -> list[int]:
        known = [0] * SEATS + [self.buried]
        known[self.seat] = self.hand
        for seat, card in self.view.board.plays:
            known[seat] |= 1 << self.places.of[card]
        return known

    def _barred(self, known: list[int], room: list[int]) -> list[int]:
        barred = [0] * (SEATS + 1)
        if not self.is_declared:
            return barred
        for seat, colour in shown_voids(self.view):
            barred[seat] |= colour_of(self.places.of[f"{colour}-5"])
        if self.view.options.counters_in_nest:
            return barred
        without = [*barred[:NEST], counters(self.terms)]
        if known[self.table.bidder] & ~counters(self.terms) or can_be_dealt(self.unseen, room, without):
            return without
        # A counter is in the nest, so the bidder had nothing else to lay down.
        barred[self.table.bidder] |= ~counters(self.terms)
        return barred
