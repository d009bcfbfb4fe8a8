"""What a seat sees, and what it may do."""

from games.engine.values import Move, Pass, Play, Seat
from games.rulesets.franks_zoo import log
from games.rulesets.franks_zoo.cards import from_letters
from games.rulesets.franks_zoo.sets import AnimalSet, plays_from
from games.rulesets.franks_zoo.values import ZooState, ZooTable, ZooTop, ZooTrick, ZooTurn, ZooView

PASS = Pass()


def observe(state: ZooState, seat: Seat | None) -> ZooView:
    return ZooView(
        seat=seat,
        turn=state.turn,
        hand=() if seat is None else from_letters(state.hands[seat]),
        counts=tuple(map(len, state.hands)),
        options=state.options,
        dealer=state.dealer,
        top=top_of(log.open_trick(state.log)),
        log=state.log,
    )


def top_of(trick: str) -> ZooTop | None:
    if (play := log.last_play(trick)) is None:
        return None
    seat, cards = play
    return ZooTop(seat=seat, cards=cards, animal=cards[0], count=len(cards))


def legal_moves(view: ZooView) -> list[Move]:
    """Lead any set, or beat the top one, or pass on it. A leader with only the joker passes."""
    if view.seat is None or view.seat != view.turn:
        return []
    limit = view.options.mosquito_limit
    if view.top is None:
        return [*plays_from(view.hand, None, limit)] or [PASS]
    return [*plays_from(view.hand, AnimalSet(view.top.animal, view.top.count), limit), PASS]


def table(view: ZooView) -> ZooTable:
    taken = log.last_trick(view.log)
    winning = log.last_play(taken)
    return ZooTable(
        dealer=view.dealer,
        top=view.top,
        trick=_moves(log.open_trick(view.log)),
        last_trick=ZooTrick(winner=winning[0], moves=_moves(taken)) if winning else None,
    )


def _moves(trick: str) -> tuple[ZooTurn, ...]:
    return tuple(ZooTurn(seat, Play(cards) if cards else PASS) for seat, cards in log.turns(trick))
