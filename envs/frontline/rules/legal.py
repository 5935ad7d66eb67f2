"""F49: the legal actions of each decision."""

from ...core import Record, kernel
from ..state import Phase
from .action_phase import legal_in_action
from .secret_phases import legal_in_secret


@kernel
def legal(state: Record, content: Record) -> None:
    if state.phase == Phase.ACTION:
        legal_in_action(state, content)
    else:
        legal_in_secret(state, content)
