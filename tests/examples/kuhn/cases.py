import kuhn_poker

GAME = kuhn_poker.KuhnPoker.name
VARIANTS = {"default": {}}


def check(game, states):
    assert (states["cards"][:, 0] != states["cards"][:, 1]).all()


def scramble(game, state, seat, rng):
    state.cards[1 - seat] = rng.choice([card for card in kuhn_poker.Card if card != state.cards[seat]])


def keep_other_card(game, sample, truth, seat):
    sample.cards = truth.cards


LEAKS = {"other card": keep_other_card}
