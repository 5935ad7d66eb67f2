import numpy as np
from invasion.invariants import check_states

from wartable.envs.core.jit.records import records
from wartable.envs.invasion.state import Ask, Origin, Phase, Presence, Stage
from wartable.envs.invasion.vocabulary import Kind


def unit(*abilities, **fields):
    return {"type": "unit", "hp": 2, "power": 1, "copies": 3, "abilities": abilities, **fields}


def tactic(*effects, **fields):
    return {"type": "tactic", "copies": 3, "abilities": [{"effects": effects, **fields}]}


def effect(do, on=None, amount=None, **fields):
    return {
        key: value
        for key, value in {"do": do, "on": on, "amount": amount, **fields}.items()
        if value is not None
    }


# New neutrals that use the language as no printed card does.
INVENTED = {
    "rules": {"neutrals": 20, "kingdom_power": 5},
    "cards": {
        "owl": unit(
            {"when": "constant", "during": "enemy_turn", "effects": [effect("hp", "other own unit", 1)]}
        ),
        "leech": unit({"when": "damaged", "subject": "enemy unit", "effects": [effect("heal", "self", 1)]}),
        "shield": unit(
            {"when": "damage_pending", "optional": True, "effects": [effect("cancel_damage", "that", 2)]}
        ),
        "herald": unit({"when": "enters_play", "effects": [effect("search", "unit or support or quest", 9)]}),
        "miser": unit(
            {"when": "constant", "effects": [effect("discount", "tactic", 1), effect("tax", "support", 2)]},
            {
                "cost": {"resources": 1},
                "effects": [effect("add_tokens", "self", 1), effect("power", "self", "tokens")],
            },
            {"cost": {"sacrifice": "own development"}, "effects": [effect("draw", amount=1, optional=True)]},
        ),
        "quake": tactic(
            effect("damage", "zone", 2), effect("move", "development"), effect("return", "quest")
        ),
        "veto": tactic(effect("cancel", "target"), target="tactic or action"),
        "swap": tactic(
            effect("move", "target"), effect("toughness", "target", 2), target={"of": "unit", "up_to": 3}
        ),
        "dig": tactic(effect("reveal", "development"), effect("indirect_damage", amount=3, player="each")),
    },
}

# Two lists that hold what the starters lack, and the cards that answer each other most.
ORDER = dict.fromkeys(
    [
        *(
            "Twin-Tailed Comet",
            "Warrior Priests",
            "Defend the Border",
            "Church of Sigmar",
            "Dwarf Cannon Crew",
        ),
        *(
            "Dwarf Ranger",
            "Blessing of Isha",
            "Archmage of Saphery",
            "Silver Helm Brigade",
            "Prepare for War!",
        ),
        *("Bright Wizard Apprentice", "Will of the Electors", "Sigmar's Blessed", "Contested Fortress"),
        *("Stubborn Refusal", "Rune of Fortitude", "Pistoliers"),
    ],
    3,
)
DESTRUCTION = dict.fromkeys(
    [
        *("Slaanesh's Domination", "Disciple of Khaine", "Urguck", "Rip Dere 'eads Off!", "Smash-Go-Boom!"),
        *("Followers of Mork", "Doom Divers", "Valkia the Bloody", "Warpstone Excavation", "We'z Bigga!"),
        *(
            "Cloud of Flies",
            "Favour of Mork",
            "Culling the Weak",
            "Hate",
            "Vile Sorceress",
            "Warpstone Meteor",
        ),
        "Squig Herders",
    ],
    3,
)

GAME = "invasion"
VARIANTS = {
    "starters": {},
    "lists": {"decks": (ORDER, DESTRUCTION), "auto_pass": False, "rules": "original"},
    "invented": {"content": INVENTED, "bans": {0: ["veto", "contested_village"], 1: ["herald"]}},
    "draft": {"decks": "draft"},
}


def check(game, states):
    game.compiled(check_states)(states, game.packed, records(1, game.state_type))


def titles(pile):
    return pile.titles[: pile.length].tolist()


def store(pile, cards):
    pile.titles[: len(cards)] = cards


def without(cards, others):
    cards = list(cards)
    for card in others:
        cards.remove(card)
    return cards


def scramble(game, state, seat, rng):
    own, enemy = state.players[seat], state.players[1 - seat]
    cut = own.deck.length - own.looking
    store(own.deck, [*rng.permutation(titles(own.deck)[:cut]), *rng.permutation(titles(own.deck)[cut:])])
    if state.phase == Phase.DRAFT:
        scramble_draft(game, enemy, rng)
        return
    entries = [state.stack[place] for place in range(state.depth) if state.stack[place].seat != seat]
    for entry in entries:
        if state.announcing and state.ask == Ask.TARGET and entry.stage < Stage.WAITING:
            entry.title = rng.integers(len(game.titles))
    cards = state.cards
    laid = (
        (cards["kind"] == Kind.DEVELOPMENT)
        & (cards["presence"] == Presence.IN_PLAY)
        & (cards["seat"] != seat)
    )
    face_down = [cards[thing] for thing in np.flatnonzero(laid)]
    face_down += [entry for entry in entries if entry.origin == Origin.DEVELOPED and entry.stage > Stage.PAY]
    held = without(titles(enemy.hand), titles(enemy.shown))
    unseen = [*held, *titles(enemy.deck), *(int(card.title) for card in face_down)]
    certain = np.repeat(np.arange(len(enemy.unplaced)), enemy.unplaced).tolist()
    unseen = list(rng.permutation(certain + exchanged(game, own, enemy, without(unseen, certain), rng)))
    store(enemy.hand, sorted([*titles(enemy.shown), *(unseen.pop() for _ in held)]))
    for card in face_down:
        card.title = unseen.pop()
    store(enemy.deck, unseen)


def exchanged(game, own, enemy, uncertain, rng):
    """These cards, with the neutrals among them dealt again from all that nobody is known to have."""
    pool = game.packed["pool"][0]
    neutrals = [card for card in uncertain if pool[card]]
    kept = without(titles(enemy.neutrals), neutrals)
    free = without(np.repeat(np.arange(len(pool)), pool).tolist(), [*titles(own.neutrals), *kept])
    drawn = rng.permutation(free)[: len(neutrals)].tolist()
    store(enemy.neutrals, sorted(kept + drawn))
    return without(uncertain, neutrals) + drawn


def scramble_draft(game, enemy, rng):
    is_draft = game.packed["titles"]["kind"][0] == Kind.DRAFT

    def split(cards, picks):
        cards = rng.permutation(cards).astype(int).tolist()
        picked = [card for card in cards if not is_draft[card]][:picks]
        return picked, list(rng.permutation(without(cards, picked)))

    secret = without(titles(enemy.hand), [*titles(enemy.shown), *titles(enemy.fresh)])
    pack = titles(enemy.pack)
    secret, pile = split([*secret, *titles(enemy.deck), *([] if enemy.pack_seen else pack)], len(secret))
    if enemy.pack_seen:
        fresh, pack = split([*titles(enemy.fresh), *pack], enemy.fresh.length)
        store(enemy.fresh, sorted(fresh))
    else:
        pack = [pile.pop() for _ in pack]
    store(enemy.pack, sorted(pack))
    store(enemy.deck, pile)
    store(enemy.hand, sorted([*secret, *titles(enemy.shown), *titles(enemy.fresh)]))


def keep_own_order(game, sample, truth, seat):
    sample.players[seat].deck.titles = truth.players[seat].deck.titles


def keep_enemy(field):
    def leak(game, sample, truth, seat):
        sample.players[1 - seat][field].titles = truth.players[1 - seat][field].titles

    return leak


def keep_developments(game, sample, truth, seat):
    sample.cards["title"] = truth.cards["title"]


LEAKS = {
    "own deck order": keep_own_order,
    "developments": keep_developments,
    **{f"enemy {field}": keep_enemy(field) for field in ("hand", "deck", "neutrals")},
}
