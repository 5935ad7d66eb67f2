"""The built-in network's rollouts, which are played and recorded in compiled code."""

import math
import os
from typing import NamedTuple

import numpy as np

from wartable.agents.compiled import choose_at_random, play_row
from wartable.agents.neural.content.agent import ContentAgent
from wartable.agents.neural.content.forward import (
    LOTS,
    draw,
    run_critic,
    run_policy,
    soften,
    write_potentials,
)
from wartable.agents.neural.content.playing import Player, look
from wartable.agents.neural.content.reading import ENTRY, compiled_reader, variant_of
from wartable.agents.neural.content.roles import ACTION, inputs_of
from wartable.agents.runner.match_loop import CALLER, MatchLoop
from wartable.envs.core import NONE, Array, Record, Rules, below, is_live, kernel, put
from wartable.envs.core.engine.drivers import NO_ACTION
from wartable.envs.core.engine.events import MAX_SIDES
from wartable.envs.core.engine.state import content_of
from wartable.envs.core.jit.compiler import Kernel
from wartable.envs.core.jit.intrinsics import fetch_add
from wartable.envs.core.jit.records import records, whole
from wartable.envs.core.play.batch import shared_threads

from ..experience import DECISION, LEAST_PROBABILITY, SURE, Lesson

DECISIONS, ENTRIES, BOUNDS, ROWS_TAKEN = COUNTS = range(4)


class Store(NamedTuple):
    """The inputs of a rollout's decisions. Each has its variant in `bounds`, and then those of `read`."""

    entries: Array
    bounds: Array

    @classmethod
    def empty(cls) -> "Store":
        return cls(records(0, ENTRY), np.zeros(0, np.int64))


class Tape(NamedTuple):
    decisions: Array
    store: Store
    counts: Array
    """Threads take their room from these."""
    margins: Array
    """The room that must be left before a decision is begun."""
    made: Array
    latest: Array


@kernel
def keep_inputs(player: Player, variant: int, legal: int, store: Store, counts: Array) -> int:
    """Returns where its bounds start."""
    bounds = player.bounds[: ACTION + legal + 1]
    size = bounds[len(bounds) - 1]
    first, start = 1 + fetch_add(counts, BOUNDS, 1 + len(bounds)), fetch_add(counts, ENTRIES, size)
    store.bounds[first - 1] = variant
    for index in range(len(bounds)):
        store.bounds[first + index] = start + bounds[index]
    for index in range(size):
        store.entries[start + index] = player.entries[index]
    return first


@kernel
def decide(
    rules: Rules,
    observe: Kernel,
    describe: Kernel,
    scripted: Kernel,
    player: Player,
    lesson: Lesson,
    tape: Tape,
    values: Array,
    state: Record,
    content: Record,
    stream: Record,
    decision: Record,
) -> int:
    net, legal = player.net, look(rules, observe, describe, player, state, content, True)
    write_potentials(rules, state, content, player.shaping, values)
    put(decision.potentials, 0, values)
    run_critic(net, state, player.entries, player.bounds, values)
    run_policy(net, player.entries, player.bounds, legal)
    probabilities, likeliest = net.logits[:legal], 0.0
    soften(probabilities, 1.0)
    choice = draw(probabilities, stream)
    action = player.sheets.legal[choice]
    if lesson.imitating:
        taught = scripted(state, content, stream)
        if not (0 <= taught < len(state.mask) and state.mask[taught]):
            raise RuntimeError("the game's scripted agent chose an illegal action")
        for index in range(legal):
            choice = index if player.sheets.legal[index] == taught else choice
        action = taught if below(stream, LOTS) < lesson.teacher_plays * LOTS else action
    for probability in probabilities:
        likeliest = max(likeliest, probability)
    decision.seat, decision.seats, decision.value = state.seat, state.seats, values[state.seat]
    decision.legal, decision.choice = legal, choice
    decision.log_prob = math.log(max(probabilities[choice], LEAST_PROBABILITY))
    decision.kept = below(stream, LOTS) < (lesson.sure_share + (1 - likeliest) / SURE) * LOTS
    if decision.kept:
        decision.inputs = keep_inputs(
            player, variant_of(len(net.biases), state), legal, tape.store, tape.counts
        )
    return action


@kernel
def has_room(tape: Tape) -> bool:
    entries, bounds = (fetch_add(tape.counts, ENTRIES, 0), fetch_add(tape.counts, BOUNDS, 0))
    return entries + tape.margins[ENTRIES] <= len(tape.store.entries) and bounds + tape.margins[
        BOUNDS
    ] <= len(tape.store.bounds)


@kernel
def play_and_record(
    rules: Rules,
    observe: Kernel,
    describe: Kernel,
    scripted: Kernel,
    player: Player,
    lesson: Lesson,
    tape: Tape,
    values: Array,
    seated: Array,
    states: Array,
    packed: Array,
    slots: Array,
    tables: Array,
    actions: Array,
    uses: Array,
    recent: Array,
    stepwise: bool,
) -> None:
    """Each game is played for as long as it can be, while its state and its rows are in the cache."""
    row = fetch_add(tape.counts, ROWS_TAKEN, 1)
    while row < len(states):
        state = states[row]
        while actions[row] == NO_ACTION and is_live(state) and seated[row, state.seat] == CALLER:
            if tape.made[row] >= lesson.decisions_each or not has_room(tape):
                break
            tape.made[row] += 1
            tape.latest[row] = fetch_add(tape.counts, DECISIONS, 1)
            decision, stream = tape.decisions[tape.latest[row]], tables[row].streams[state.seat]
            decision.game, content = row, content_of(packed, state)
            actions[row] = decide(
                rules,
                observe,
                describe,
                scripted,
                player,
                lesson,
                tape,
                values,
                state,
                content,
                stream,
                decision,
            )
            if not stepwise:
                play_row(rules, scripted, states, row, packed, slots, tables, actions, uses, recent, stepwise)
        row = fetch_add(tape.counts, ROWS_TAKEN, 1)


@kernel
def read_all(
    rules: Rules, observe: Kernel, describe: Kernel, player: Player, states: Array, packed: Array, sums: Array
) -> None:
    """By bag and role: its count, its sum and its sum of squares. The last role counts the bags."""
    for row in range(len(states)):
        legal = look(rules, observe, describe, player, states[row], content_of(packed, states[row]), True)
        for bag in range(ACTION + legal):
            by_role = sums[min(bag, ACTION)]
            by_role[len(by_role) - 1, 0] += 1
            for entry in player.entries[player.bounds[bag] : player.bounds[bag + 1]]:
                by_role[entry.role, 0] += 1
                by_role[entry.role, 1] += entry.value
                by_role[entry.role, 2] += entry.value**2


class CompiledActor:
    def __init__(
        self, policy: ContentAgent, loop: MatchLoop, lesson: Lesson, store: Store, threads: int
    ) -> None:
        """`store` is written over."""
        game, games = loop.batch.game, loop.batch.num_envs
        self.loop, self.lesson = loop, lesson
        # All games write their events to one record, so only one thread may play if those are kept.
        threads = 1 if len(loop.batch.recent) else threads
        self._players = policy.new_players(game, threads)
        self._run = compiled_reader(game, play_and_record, game.scripted_kernel or choose_at_random)
        self.latest = np.full(games, NONE)
        margins = threads * np.array([0, inputs_of(game).most_entries, ACTION + game.n_actions + 2, 0])
        decisions, counts = records(games * lesson.decisions_each, DECISION), np.zeros(len(COUNTS), np.int64)
        self.tape = Tape(decisions, store, counts, margins, np.zeros(games, np.int64), self.latest)

    @property
    def decisions(self) -> Array:
        return self.tape.decisions[: self.tape.counts[DECISIONS]]

    def act(self) -> Array:
        needed = self.tape.counts + self.tape.margins
        store = Store(*map(_with_room, self.tape.store, needed[[ENTRIES, BOUNDS]]))
        self.tape = self.tape._replace(store=store)
        self.tape.counts[ROWS_TAKEN] = 0
        actions = np.full(len(self.latest), NO_ACTION)

        def play(player: Player) -> None:
            values = np.zeros(MAX_SIDES, np.float32)
            self._run(
                player, self.lesson, self.tape, values, self.loop.seated, *self.loop.kernel_arguments(actions)
            )

        own, *others = self._players
        futures = [shared_threads(os.getpid(), len(others)).submit(play, player) for player in others]
        try:
            play(own)
        finally:
            for future in futures:
                future.result()
        return actions


def _with_room(array: Array, needed: int) -> Array:
    if needed <= len(array):
        return array
    larger = records(2 * needed, array.dtype)
    whole(larger)[: len(array)] = whole(array)
    return larger
