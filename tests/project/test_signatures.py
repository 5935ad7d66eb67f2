import json

import pytest
from signatures import FILE, SIGNATURES

KEPT = json.loads(FILE.read_text())


def test_every_signature_is_kept():
    assert list(KEPT) == list(SIGNATURES)


@pytest.mark.parametrize("name", SIGNATURES)
def test_nothing_plays_or_is_observed_differently(name):
    assert SIGNATURES[name]() == KEPT[name], 'see "Signatures" in docs/reference/game_contract.md'
