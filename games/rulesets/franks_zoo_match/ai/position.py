"""A view, turned into what the compiled code works on. This is the only way that anything reaches it."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from games.engine.search.jit import Array, blank
from games.engine.values import Move
from games.rulesets.franks_zoo.ai.bits import pack_cards, pack_set
from games.rulesets.franks_zoo.ai.networks import FIRST
from games.rulesets.franks_zoo.ai.table import TABLE, list_moves
from games.rulesets.franks_zoo.cards import COPIES, KINDS, from_letters
from games.rulesets.franks_zoo_match import score
from games.rulesets.franks_zoo_match.ai import standing
from games.rulesets.franks_zoo_match.ai.deal import DEAL, NOBODY
from games.rulesets.franks_zoo_match.ai.evidence import Evidence
from games.rulesets.franks_zoo_match.ai.playouts import UNDECIDED, try_moves
from games.rulesets.franks_zoo_match.ai.policy import weigh
from games.rulesets.franks_zoo_match.moves import GIFT_SIZE, Ask
from games.rulesets.franks_zoo_match.state import MatchView


def pack_move(move: Move | None) -> int:
    if move is None:
        return UNDECIDED
    return pack_set(getattr(move, "cards", ())) * (-1 if isinstance(move, Ask) else 1)


class Position:
    def __init__(self, view: MatchView, rng: Random) -> None:
        self._view, self._deals, self.table = view, np.zeros(2, DEAL), blank(TABLE)
        self.deal, evidence = self._deals[0], Evidence(view)
        self.table["mosquito_limit"], self.deal["luck"] = view.options.mosquito_limit, rng.getrandbits(62)
        self._totals, self._odds = score.totals(view.sheet, len(view.counts)), evidence.odds
        self._set_out(view)
        self._loose = self._guess_hands(view, evidence, rng)

    def first_thoughts(self) -> dict[int, float]:
        """The policy's score for each set that the viewer can play alone, and for a pass."""
        deal, table = self.deal, self.table
        count = list_moves(table, deal["hands"][deal["turn"]], deal["top"])
        weigh(deal, table, FIRST[0], count)
        return dict(zip(table["moves"][:count].tolist(), table["scores"].tolist(), strict=False))

    def try_out(self, moves: Sequence[Move | None], layouts: int) -> Array:
        """The totals after this deal, by layout, move and seat. None leaves the move to the policy."""
        scored = np.empty((layouts, len(moves), len(self._totals)), np.int64)
        packed = np.array([*map(pack_move, moves)])
        try_moves(self._deals, self.table, FIRST[0], self._loose, self._odds, packed, scored)
        return scored + self._totals

    def chances(self, moves: Sequence[Move | None], layouts: int) -> Array:
        """The viewer's chance of the match after this deal, by layout and move."""
        view = self._view
        assert view.seat is not None
        return standing.chances(self.try_out(moves, layouts), view.seat, view.board.deal, view.options)

    def _set_out(self, view: MatchView) -> None:
        deal, board, seats = self.deal, view.board, len(view.counts)
        deal["seats"], deal["leader"], deal["turn"] = seats, board.leader, view.turn
        deal["alone"] = NOBODY if board.alone is None else board.alone
        deal["animals_count"] = score.animals_count(board, view.options)
        deal["partners"] = NOBODY
        for pair in board.pairs:
            deal["partners"][[pair.senior, pair.junior]] = pair.junior, pair.senior
            deal["is_junior"][pair.junior] = True
        deal["to_give"], deal["givers"][: len(board.givers)] = len(board.givers), board.givers[::-1]
        deal["counts"][:seats] = view.counts
        deal["counts"][NOBODY] = GIFT_SIZE * (board.alone not in (None, *board.givers))
        deal["won"][:seats] = [pack_cards(from_letters(tricks)) for tricks in board.won]
        deal["pile"] = pack_cards(from_letters(board.pile))
        deal["played"], deal["out"] = deal["pile"] + deal["won"].sum(), len(board.out)
        for place, seat in enumerate(board.out):
            deal["places"][seat] = seats - place
        if board.top:
            deal["top"], deal["owner"] = pack_set(board.top.cards), board.top.seat
        if board.asked:
            deal["asked"] = pack_set(board.asked.cards)

    def _guess_hands(self, view: MatchView, evidence: Evidence, rng: Random) -> Array:
        """Deal out the unseen cards, and return the holder and the kind of each."""
        unseen, holders = Counter(COPIES), []
        unseen.subtract(from_letters("".join(view.board.won) + view.board.pile))
        for seat, (count, known) in enumerate(zip(self.deal["counts"].tolist(), evidence.known, strict=True)):
            if count:
                unseen.subtract(known)
                holders += [seat] * (count - known.total())
                self.deal["hands"][seat] = pack_cards(known.elements())
        kinds = rng.sample([*map(KINDS.index, unseen.elements())], len(holders))
        loose = np.array([*zip(holders, kinds, strict=True)], np.int64).reshape(-1, 2)
        np.add.at(self.deal["hands"], loose[:, 0], 1 << 4 * loose[:, 1])
        return loose
