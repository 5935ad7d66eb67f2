"""I55: redrawing what a seat cannot know.

The enemy's unseen cards are worked out as counts from what the seat knows, and dealt anew. Those
counts are kept in `state.mask`, which the core fills again afterwards.
"""

from ...core import Array, Record, below, fill, kernel, pick, piles, put, shuffle, total
from ..rules.asking import ask, decide
from ..rules.selectors import is_face_up
from ..rules.stack import close_entry, holds_card, owner_of_entry
from ..state import CARD_THINGS, NOTHING, Ask, Origin, Phase, Presence
from ..vocabulary import MAX_TITLES, OWN_LISTS, Kind
from .observation import visible_depth


@kernel
def resample(state: Record, content: Record, seat: int) -> None:
    if state.announcing and state.seat != seat:
        drop_announcement(state, content, seat)
    for place in range(state.pick_count + state.option_count, len(state.picks)):
        state.picks[place] = NOTHING
    counts, spare = state.mask[:MAX_TITLES], state.mask[MAX_TITLES : 2 * MAX_TITLES]
    shuffle_own_deck(state, state.players[seat], counts)
    count_known(state, 1 - seat, counts)
    if state.players[1 - seat].recipe < OWN_LISTS:  # An open list has no candidates.
        redraw_neutrals(state, content, seat, counts, spare)
    deal_unseen(state, content, 1 - seat, counts, spare)


@kernel
def drop_announcement(state: Record, content: Record, seat: int) -> None:
    if visible_depth(state, seat) < state.depth:
        close_entry(state, content)
    decide(state, NOTHING)
    state.announcing = False
    state.due = state.due_in_damage = 0
    ask(state, state.seat, Ask.WINDOW)


@kernel
def shuffle_own_deck(state: Record, player: Record, counts: Array) -> None:
    """A seat knows what is in its deck, and the cards that it is looking at, but no order."""
    deck, below_top = player.deck, player.deck.length - player.looking
    for first, last in ((0, below_top), (below_top, deck.length + 0)):
        fill(counts, 0)
        for place in range(first, last):
            counts[deck.titles[place]] += 1
        place = first
        for title in range(MAX_TITLES):
            for _ in range(counts[title]):
                deck.titles[place] = title
                place += 1
        shuffle(state.chance, deck.titles[first:], last - first)


@kernel
def is_hidden_development(card: Record, seat: int) -> bool:
    return card.presence == Presence.IN_PLAY and card.kind == Kind.DEVELOPMENT and card.seat == seat


@kernel
def is_hidden_entry(entry: Record, seat: int) -> bool:
    return entry.origin == Origin.DEVELOPED and entry.seat == seat


@kernel
def count_known(state: Record, seat: int, counts: Array) -> None:
    """I53: the copies that this seat is certain to have been dealt, seen by its enemy at any place."""
    player = state.players[seat]
    put(counts, 0, player.unplaced)
    piles.tally(counts, 0, player.discards)
    piles.tally(counts, 0, player.shown)
    piles.tally(counts, 0, player.struck)
    if player.pack_seen:
        piles.tally(counts, 0, player.pack)
        piles.tally(counts, 0, player.fresh)
    for thing in range(CARD_THINGS, state.card_count):
        card = state.cards[thing]
        counts[card.title] += is_face_up(card) and card.seat == seat
    for place in range(state.depth):
        entry = state.stack[place]
        counts[entry.title] += (
            holds_card(entry) and owner_of_entry(entry) == seat and not is_hidden_entry(entry, seat)
        )


@kernel
def redraw_neutrals(state: Record, content: Record, seat: int, counts: Array, pool: Array) -> None:
    """Give the enemy the neutrals that it has shown, and others that the seat does not have itself.

    `counts` turns from its known copies into its candidates: all else that it was dealt.
    """
    own, enemy = state.players[seat].neutrals, state.players[1 - seat]
    recipe = content.recipes[enemy.recipe]
    put(pool, 0, content.pool)
    for place in range(own.length):
        pool[own.titles[place]] -= 1
    piles.empty(enemy.neutrals)
    for title in range(MAX_TITLES):
        for _ in range(counts[title] - recipe.copies[title]):
            piles.add(enemy.neutrals, title)
            pool[title] -= 1
        counts[title] = max(recipe.copies[title] - counts[title], 0)
    while enemy.neutrals.length < recipe.neutrals:
        title = piles.take_at_random(state.chance, pool)
        piles.add(enemy.neutrals, title)
        counts[title] += 1


@kernel
def set_draft_cards_aside(content: Record, counts: Array, aside: Array) -> None:
    for title in range(MAX_TITLES):
        aside[title] = counts[title] * (content.titles[title].kind == Kind.DRAFT)
        counts[title] -= aside[title]


@kernel
def deal_unseen(state: Record, content: Record, seat: int, candidates: Array, spare: Array) -> None:
    player = state.players[seat]
    hand_size, deck_size = player.hand.length, player.deck.length
    piles.empty(player.hand)
    piles.empty(player.deck)
    for place in range(player.shown.length):
        piles.push(player.hand, player.shown.titles[place])
    if state.phase == Phase.DRAFT:
        deal_draft(state, content, player, hand_size, deck_size, candidates, spare)
        return
    # The deck gathers all the unseen cards, certain ones first, and the others are dealt from it.
    unseen = hand_size - player.hand.length + deck_size
    for thing in range(CARD_THINGS, state.card_count):
        unseen += is_hidden_development(state.cards[thing], seat)
    for place in range(state.depth):
        unseen += is_hidden_entry(state.stack[place], seat)
    for title in range(MAX_TITLES):
        for _ in range(player.unplaced[title]):
            piles.push(player.deck, title)
    set_draft_cards_aside(content, candidates, spare)
    while player.deck.length < unseen:
        piles.push(player.deck, piles.take_at_random(state.chance, candidates))
    piles.shuffle(state.chance, player.deck)
    if player.trace_count > 0:
        follow_traces(state, player, deck_size, unseen - (hand_size - player.hand.length), spare[:unseen])
    while player.hand.length < hand_size:
        piles.add(player.hand, piles.pop(player.deck))
    for thing in range(CARD_THINGS, state.card_count):
        if is_hidden_development(state.cards[thing], seat):
            state.cards[thing].title = piles.pop(player.deck)
    for place in range(state.depth):
        if is_hidden_entry(state.stack[place], seat):
            state.stack[place].title = piles.pop(player.deck)


@kernel
def follow_traces(state: Record, player: Record, deck_end: int, hand_start: int, free: Array) -> None:
    """I54: a card stays where it was last seen, unless it is one of those that have left there since.

    `player.deck` holds the cards for the deck, then those for developments, then those for the hand.
    """
    fill(free, 1)
    for in_deck in (False, True):
        first, last = (0, deck_end + 0) if in_deck else (hand_start, len(free))
        away_end, departed = len(free) if in_deck else hand_start, 0
        for place in range(player.trace_count - 1, -1, -1):  # What left since a newer one counts for all.
            trace = player.traces[place]
            stays = total(free[first:last])
            leaves = min(trace.departures - departed, total(free[deck_end:away_end]))
            if trace.in_deck != in_deck or stays + leaves == 0:
                continue
            if below(state.chance, stays + leaves) < stays:
                pin(state, player.deck.titles, free, trace.title, first, last)
            else:
                pin(state, player.deck.titles, free, trace.title, deck_end, away_end)
                departed += 1


@kernel
def pin(state: Record, titles: Array, free: Array, title: int, first: int, last: int) -> None:
    """Swap a random free copy into a random free place from `first` to `last`, which is then taken."""
    old = below(state.chance, len(free))
    while not (free[old] and titles[old] == title):
        old = below(state.chance, len(free))
    new = first + pick(state.chance, free[first:last], total(free[first:last]))
    titles[old], titles[new] = titles[new], title
    free[new] = 0


@kernel
def deal_draft(
    state: Record, content: Record, player: Record, kept: int, pile_size: int, candidates: Array, spare: Array
) -> None:
    """Kept cards are never draft cards. Those kept from a pack that was seen come from that pack."""
    pack_size, fresh = player.pack.length, player.fresh.length
    if player.pack_seen:
        while player.fresh.length > 0:
            piles.add(player.pack, piles.pop(player.fresh))
        while player.fresh.length < fresh:
            title = player.pack.titles[below(state.chance, player.pack.length)]
            if content.titles[title].kind != Kind.DRAFT:
                piles.remove(player.pack, title)
                piles.add(player.fresh, title)
                piles.add(player.hand, title)
    else:
        piles.empty(player.pack)
    set_draft_cards_aside(content, candidates, spare)
    while player.hand.length < kept:
        piles.add(player.hand, piles.take_at_random(state.chance, candidates))
    for title in range(MAX_TITLES):
        candidates[title] += spare[title]
    while player.pack.length < pack_size:
        piles.add(player.pack, piles.take_at_random(state.chance, candidates))
    while player.deck.length < pile_size:
        piles.push(player.deck, piles.take_at_random(state.chance, candidates))
