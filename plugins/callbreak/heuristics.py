"""Rules of thumb: the bot's cheapest moves. They also play out its simulated rounds."""

from oyunhane.plugins.callbreak.cards import (
    BEATING,
    CARD,
    SIDE_SUITS,
    SPADES,
    SUIT_OF,
    after,
    each,
)

# In hundredths of a trick. A high spade needs enough others to outlast those above it.
_SPADES = {14: (1, 100), 13: (2, 85), 12: (3, 55), 11: (4, 30)}
_SHORT_SUITS = {0: 130, 1: 80, 2: 35}


def bid(hand: int) -> int:
    """The tricks that a hand should take, rounded down."""
    spades = [CARD[card].rank for card in each(hand & SPADES)]
    worth = sum(w for rank, (need, w) in _SPADES.items() if rank in spades and len(spades) >= need)
    if len(spades) >= 4:
        worth += 40 + 80 * (len(spades) - 4)
    ruffs = 0
    for suit in SIDE_SUITS:
        ranks = [CARD[card].rank for card in each(hand & suit)]
        length = len(ranks)
        if 14 in ranks:
            worth += 70 if length >= 6 else 95
        if 13 in ranks:
            worth += 75 if 2 <= length <= 4 else 55 if length == 5 else 30
        if 12 in ranks and 2 <= length <= 4:
            worth += 25
        ruffs += _SHORT_SUITS.get(length, 0)
    return (worth + min(ruffs, 60 * sum(rank < 13 for rank in spades))) // 100


def lead(hand: int, unseen: int) -> int:
    """Cash a card that no unseen one of its suit beats, or else shorten a side suit."""
    master = short = 0
    master_length = short_length = 14
    for suit in SIDE_SUITS:
        if held := hand & suit:
            length = held.bit_count()
            if length < master_length and held > unseen & suit:
                master, master_length = held, length
            if length < short_length:
                short, short_length = held, length
    if not master and hand & SPADES > unseen & SPADES:
        master = hand & SPADES
    if master:
        return 1 << master.bit_length() - 1
    low = short or hand
    return low & -low


def follow(hand: int, unseen: int, led: int, best: int, last: bool) -> int:
    """Win with a card that will hold, or else play the lowest that the rules allow."""
    # This is `cards.legal` on masks, which is what makes thousands of simulated plays affordable.
    allowed = hand & led or hand
    allowed = allowed & BEATING[best] or allowed
    if allowed & led:
        if not last and allowed & BEATING[best]:
            allowed = allowed & -1 << (unseen & led).bit_length() or allowed
    elif allowed & ~SPADES:
        lows = [held & -held for suit in SIDE_SUITS if (held := allowed & suit)]
        return min(lows, key=lambda card: CARD[card].rank)
    return allowed & -allowed


def play_out(hands: list[int], leader: int, begun: list[int]) -> list[int]:
    """The tricks that each seat goes on to take, once `leader` has begun a trick with these cards.

    `hands` no longer holds them, and is left empty.
    """
    taken, unplayed = [0, 0, 0, 0], sum(hands)
    while unplayed or begun:
        seat = leader
        led = best = 0
        for index in range(4):
            if index < len(begun):
                card = begun[index]
            else:
                hand = hands[seat]
                unseen = unplayed ^ hand
                card = follow(hand, unseen, led, best, index == 3) if led else lead(hand, unseen)
                hands[seat] = hand ^ card
                unplayed ^= card
            if not led:
                led, best = SUIT_OF[card], card
            elif card & BEATING[best]:
                leader, best = seat, card
            seat = after(seat)
        taken[leader] += 1
        begun = []
    return taken
