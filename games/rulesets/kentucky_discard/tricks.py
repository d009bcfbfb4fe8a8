"""Who leads, what may be played, and who takes the trick."""

from functools import cache

from games.engine.phrases import Phrase
from games.engine.rules import IllegalMove
from games.engine.values import Card, Cards, Seat
from games.rulesets.kentucky_discard.cards import BIRD, RED_ONE, Colour, Pack
from games.rulesets.kentucky_discard.names import card_name, colour_name
from games.rulesets.kentucky_discard.options import DiscardOptions, pack_of
from games.rulesets.kentucky_discard.state import SEATS, Board, ByTeam, Played, Trick, left_of, team_of


def first_leader(*, dealer: Seat, bidder: Seat, options: DiscardOptions) -> Seat:
    if options.first_lead == "bidder":
        return bidder
    return left_of(bidder if options.first_lead == "left-of-bidder" else dealer)


def rank(card: Card, options: DiscardOptions) -> float:
    """A card's height in its own colour."""
    return pack_of(options).ranks[card]


def playable(hand: Cards, trick: Trick, trump: Colour, options: DiscardOptions) -> Cards:
    """Follow the colour led if you can. A high Bird is always allowed, and so is the 1 of `red_one`."""
    if not trick:
        return hand
    following, allowed = _answers(pack_of(options), trick[0][1], trump)
    return hand if following.isdisjoint(hand) else tuple(filter(allowed.__contains__, hand))


@cache
def _answers(pack: Pack, lead: Card, trump: Colour) -> tuple[frozenset[Card], frozenset[Card]]:
    """The cards that follow the lead, and those with the free ones."""
    following = frozenset(card for card in pack.cards if pack.suit(card, trump) == pack.suit(lead, trump))
    return following, following.union(pack.free)


def winning_play(trick: Trick, trump: Colour, options: DiscardOptions) -> Played:
    """The highest trump wins; with no trump in the trick, the highest card of the colour led."""
    pack = pack_of(options)
    led = pack.suit(trick[0][1], trump)

    def power(played: Played) -> tuple[bool, bool, float]:
        colour = pack.suit(played[1], trump)
        return colour == trump, colour == led, pack.ranks[played[1]]

    return max(trick, key=power)


def tricks_taken(board: Board, options: DiscardOptions) -> ByTeam:
    """Whoever takes a trick leads the next, so only the last one needs to be judged."""
    if not (last := board.last_trick):
        return 0, 0
    leaders = [seat for seat, _ in board.plays[SEATS : len(board.plays) - len(board.trick) : SEATS]]
    teams = [team_of(seat) for seat in (*leaders, winning_play(last, board.contract[2], options)[0])]
    return teams.count(0), teams.count(1)


def most_tricks(board: Board, options: DiscardOptions) -> int:
    """The team with more tricks, or on equal tricks the one that took the last."""
    first, second = tricks_taken(board, options)
    if first == second:
        return team_of(winning_play(board.last_trick, board.contract[2], options)[0])
    return int(second > first)


def check_held(card: Card, hand: Cards) -> None:
    if card not in hand:
        raise IllegalMove("card-not-in-hand", Phrase("You do not hold %(card)s.", card=card_name(card)))


def check_play(cards: Cards, hand: Cards, trick: Trick, trump: Colour, options: DiscardOptions) -> None:
    if len(cards) != 1:
        raise IllegalMove("one-card-only", Phrase("You must play exactly one card."))
    check_held(cards[0], hand)
    allowed = playable(hand, trick, trump, options)
    if cards[0] in allowed:
        return
    if allowed == (BIRD,):
        why = Phrase("Trump was led and the Bird is your only trump, so you must play it.")
        raise IllegalMove("must-play-bird", why)
    if allowed == (RED_ONE,) and options.red_one:
        why = Phrase("Trump was led and the red 1 is your only trump, so you must play it.")
        raise IllegalMove("must-follow-colour", why)
    led = colour_name(pack_of(options).suit(trick[0][1], trump))
    why = Phrase("You must follow the colour led, which is %(colour)s.", colour=led)
    raise IllegalMove("must-follow-colour", why)
