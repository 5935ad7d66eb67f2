"""I36-I38: the draft. Meanwhile a player's `deck` is their pile, and their `hand` what they have kept."""

from ...core import Record, emit, is_banned, kernel, piles
from ..state import Ask, Event
from ..vocabulary import PLAY, SEATS, Do, Kind, Race
from .asking import ask
from .piles import shuffle_deck
from .setup import deal_hands

ROUNDS = 5
PACK_SIZE = 15
KEPT = 2
SWAPS = 3
# A round's steps go seat by seat: both keep, then both counterdraft, and so on.
STEPS = SEATS * (1 + 2 * SWAPS)
NO_TITLE = -1


@kernel
def is_counterdraft(state: Record) -> bool:
    return state.draft_step // SEATS % 2 == 1


@kernel
def pack_owner(state: Record) -> int:
    """Whose pack this step takes from."""
    return state.draft_step % SEATS ^ is_counterdraft(state)


@kernel
def draft_effect(content: Record, title: int) -> Record:
    return content.abilities[title, PLAY + 1].effects[0]


@kernel
def held_card(content: Record, player: Record, do: int) -> int:
    for place in range(player.held.length):
        if draft_effect(content, player.held.titles[place]).do == do:
            return player.held.titles[place]
    return NO_TITLE


@kernel
def holds(content: Record, player: Record, do: int) -> bool:
    return held_card(content, player, do) != NO_TITLE


@kernel
def spend(content: Record, player: Record, seat: int, do: int) -> int:
    """Discard a held draft card with this effect. Returns its amount."""
    title = held_card(content, player, do)
    piles.remove(player.held, title)
    emit(content, Event.RESOLVE, seat, title, amount=PLAY + 1)
    return draft_effect(content, title).amount.times


@kernel
def deal_pack(player: Record, cards: int) -> None:
    """What was in the old pack, and what was kept from it, stays unseen."""
    piles.empty(player.pack)
    piles.empty(player.fresh)
    player.pack_seen = False
    for _ in range(min(cards, player.deck.length)):
        piles.add(player.pack, piles.pop(player.deck))


@kernel
def begin_round(state: Record) -> None:
    state.draft_round += 1
    state.draft_step = 0
    for seat in range(SEATS):
        player = state.players[seat]
        deal_pack(player, (PACK_SIZE - player.pack_shrinkage) * (state.draft_round <= ROUNDS))


@kernel
def continue_draft(state: Record, content: Record) -> None:
    seat = state.draft_step % SEATS
    player, pack = state.players[seat], state.players[pack_owner(state)].pack
    if state.draft_round > ROUNDS:
        choose_capitals(state, content)
    elif pack.length > 0 and not is_counterdraft(state) and state.draft_picks < KEPT:
        ask(state, seat, Ask.KEEP, False)
    elif pack.length > 0 and is_counterdraft(state) and state.draft_picks == 0:
        ask(state, seat, Ask.COUNTERDRAFT, False)
    elif (
        pack.length > 0
        and is_counterdraft(state)
        and state.draft_picks < KEPT
        and holds(content, player, Do.SABOTAGE)
    ):
        ask(state, seat, Ask.COUNTERDRAFT)
    else:
        state.draft_picks = KEPT
        resolve_draft_card(state, content, seat)


@kernel
def resolve_draft_card(state: Record, content: Record, seat: int) -> None:
    """I38: once a step's cards are taken, a redeal first. With none left, the next step begins."""
    player, owner = state.players[seat], state.players[pack_owner(state)]
    if holds(content, player, Do.REDEAL):
        spend(content, player, seat, Do.REDEAL)
        cards = owner.pack.length
        while owner.pack.length > 0:
            piles.push(owner.deck, piles.pop(owner.pack))
        shuffle_deck(state, pack_owner(state))
        deal_pack(owner, cards)
    elif holds(content, player, Do.SHRINK_PACKS):
        state.players[1 - seat].pack_shrinkage += spend(content, player, seat, Do.SHRINK_PACKS)
    elif holds(content, player, Do.REINFORCE):
        player.looking = min(spend(content, player, seat, Do.REINFORCE), player.deck.length)
        ask(state, seat, Ask.REINFORCE, False)
    else:
        state.draft_step += 1
        state.draft_picks = 0
        if state.draft_step == STEPS:
            begin_round(state)
        elif is_counterdraft(state):
            show_pack(state.players[pack_owner(state)])


@kernel
def show_pack(player: Record) -> None:
    """I53: the enemy knows the picks that vanished between two views of a pack."""
    while player.fresh.length > 0:
        piles.add(player.shown, piles.pop(player.fresh))
    player.pack_seen = True


@kernel
def take_from_pack(state: Record, content: Record, seat: int, title: int) -> None:
    """I37: kept in secret, or discarded openly. I38: a draft card is revealed either way."""
    player, owner = state.players[seat], state.players[pack_owner(state)]
    piles.remove(owner.pack, title)
    if is_counterdraft(state) and state.draft_picks > 0:
        spend(content, player, seat, Do.SABOTAGE)
    else:
        state.draft_picks += 1
    if content.titles[title].kind == Kind.DRAFT or is_counterdraft(state):
        piles.add(owner.struck, title)
        if is_counterdraft(state):
            emit(content, Event.STRIKE, seat, title)
    else:
        piles.add(player.hand, title)
        emit(content, Event.KEPT_CARD, seat, title)
        if player.pack_seen:
            piles.add(player.fresh, title)
    if content.titles[title].kind == Kind.DRAFT and not is_banned(state, seat, title):
        piles.add(player.held, title)
        emit(content, Event.USE, seat, title)


@kernel
def reinforce(player: Record, found: bool, title: int) -> None:
    """One of the cards looked at is kept, and the others go under the pile."""
    deck = player.deck
    if found:
        piles.remove(deck, title)
        piles.add(player.hand, title)
    for _ in range(player.looking - found):
        under = deck.titles[deck.length - 1]
        for place in range(deck.length - 1, 0, -1):
            deck.titles[place] = deck.titles[place - 1]
        deck.titles[0] = under
    player.looking = 0


@kernel
def choose_capitals(state: Record, content: Record) -> None:
    """I38: afterwards. Then what each has kept becomes their deck."""
    for seat in range(SEATS):
        if state.players[seat].capital == Race.NEUTRAL:
            ask(state, seat, Ask.CAPITAL, False)
            return
    for seat in range(SEATS):
        player = state.players[seat]
        piles.empty(player.deck)
        piles.empty(player.held)
        while player.shown.length > 0:
            player.unplaced[piles.pop(player.shown)] += 1
        while player.hand.length > 0:
            piles.push(player.deck, piles.pop(player.hand))
        shuffle_deck(state, seat)
    state.stale = True
    deal_hands(state, content)
