import numpy as np

from wartable.envs.team_battle.state import Zone
from wartable.envs.team_battle.terms import MAX_EXPERIENCE


def effect(do, amount=None):
    return {"do": do, "amount": amount} if amount else {"do": do}


# Content at the edges of what a file may say: every spare slot used, and effects that feed each other.
EXTREME = {
    "rules": {
        "experience_per_level": 1,
        "attacks_per_turn": 3,
        "supply_draw": 6,
        "hand_limit": 20,
        "rounds": 8,
    },
    "cards": {
        key: {"type": "action", "copies": {"strength": 5, "agility": 5, "intelligence": 5}, **fields}
        for key, fields in {
            "quake": {"target": "allies", "effects": [effect("damage", 9), effect("draw", 9)]},
            "storm": {"target": "enemies", "effects": [effect("strip", 9), effect("damage", 2)]},
            "rage": {"effects": [effect("boost", 9)], "enhanced": [effect("boost", 9)], "stacks": True},
            "wall": {"effects": [effect("shield", 9)], "enhanced": [effect("shield", 9)], "stacks": True},
            "blink": {"effects": [effect("untap"), effect("move")], "enhanced": [effect("damage", 1)]},
            "doze": {"target": "anyone", "condition": "t.bare", "effects": [effect("sleep")]},
        }.items()
    },
    "skills": {
        "lash": {
            "type": "passive",
            "trigger": "hurt",
            "target": "anyone",
            "uses": 3,
            "effects": [effect("damage", 1)],
        },
        "flee": {
            "type": "response",
            "trigger": "attacked",
            "uses": 3,
            "effects": [effect("move"), effect("evade")],
        },
        "hop": {
            "type": "passive",
            "trigger": "move",
            "uses": 3,
            "effects": [effect("move"), effect("draw", 9)],
        },
        "spite": {
            "type": "passive",
            "trigger": "attack",
            "target": "allies",
            "effects": [effect("damage", 1)],
        },
    },
    "heroes": {
        f"spare_{life}": {"attribute": "agility", "life": life, "skills": ["lash", "flee", "hop", "spite"]}
        for life in (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 99)
    },
}

GAME = "team_battle"
VARIANTS = {
    "2v2": {},
    "3v3": {"mode": "3v3"},
    **{f"ffa{players}": {"mode": "ffa", "players": players} for players in range(2, 7)},
    "pick": {"heroes": "pick", "auto_pass": False},
    "bans": {"bans": {0: ["block", "fervour", "siege_bull"], 1: ["power_potion", "gallop", "attack"]}},
    "extreme": {"mode": "3v3", "content": EXTREME},
}


def check(game, states):
    heroes, deck = states["heroes"][:, : game.seats], game.packed["deck"][0]
    hands = np.ascontiguousarray(heroes["hand"])
    assert hands.min() >= 0
    assert (np.einsum("gsc->gs", hands, dtype=np.int16) == heroes["hand_size"]).all()
    cards = hands.sum(axis=1, dtype=np.int16) + states["spent"] + states["discards"]
    pile = states["draw_pile"][:, : deck.sum()]
    experience = heroes["experience"]
    for places, used in (
        (pile, np.arange(pile.shape[1]) < states["draw_size"][:, None]),
        (experience, np.arange(MAX_EXPERIENCE) < heroes["experience_size"][..., None]),
    ):
        starts = np.arange(0, cards.size, len(deck), dtype=np.int32).reshape(-1, *[1] * (places.ndim - 1))
        cards = cards + np.bincount((starts + places)[used], minlength=cards.size).reshape(cards.shape)
    assert (cards == deck).all(), "cards are not conserved"
    chosen = heroes["identity"] >= 0
    assert ((heroes["life"] >= chosen) & (heroes["life"] <= heroes["full_life"])).all()
    assert ((heroes["zone"] < Zone.BASE) | (heroes["zone"] == Zone.BASE + np.array(game.sides))).all()


def scramble(game, state, seat, rng):
    others = [state.heroes[other] for other in range(game.seats) if other != seat]
    pile = state.draw_pile[: state.draw_size]
    laid = [hero.experience[: hero.experience_size] for hero in others]
    held = [np.repeat(np.arange(len(hero.hand)), hero.hand) for hero in others]
    unseen = list(rng.permutation(np.concatenate([pile, *laid, *held])))
    for cards in (pile, *laid, *held):
        cards[:] = [unseen.pop() for _ in cards]
    for hero, cards in zip(others, held, strict=True):
        hero.hand = np.bincount(cards, minlength=len(hero.hand))


def keep_draw_pile(game, sample, truth, seat):
    sample.draw_pile = truth.draw_pile


def keep_distant_hand(game, sample, truth, seat):
    distant = (seat + game.seats // 2) % game.seats
    sample.heroes[distant].hand = truth.heroes[distant].hand


def keep_experience(game, sample, truth, seat):
    sample.heroes["experience"] = truth.heroes["experience"]


LEAKS = {"draw pile": keep_draw_pile, "distant hand": keep_distant_hand, "experience": keep_experience}
