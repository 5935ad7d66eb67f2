"""What every game shares. The names here are all that a new game needs."""

from .content.loading import Content, Entry, Item
from .engine import piles
from .engine.actions import Action, Actions
from .engine.chance import STREAM, below, pick, shuffle
from .engine.events import NONE, USED, Event, emit
from .engine.game import Game, Options, Rules
from .engine.layout import MAX_COUNT, Group, Layout, count, flag, flags, one_hot
from .engine.piles import pile_record
from .engine.state import (
    content_record,
    count_turn,
    is_banned,
    is_live,
    places_between,
    seat_after,
    settle,
    state_record,
    truncate,
)
from .jit.compiler import kernel
from .jit.intrinsics import lowest_bit, scratch, take_lowest
from .jit.records import Array, Record, fill, put, record, total
from .play.registry import register
from .render.canvas import Box, Canvas
from .render.narration import Narrator

__all__ = [
    "MAX_COUNT",
    "NONE",
    "STREAM",
    "USED",
    "Action",
    "Actions",
    "Array",
    "Box",
    "Canvas",
    "Content",
    "Entry",
    "Event",
    "Game",
    "Group",
    "Item",
    "Layout",
    "Narrator",
    "Options",
    "Record",
    "Rules",
    "below",
    "content_record",
    "count",
    "count_turn",
    "emit",
    "fill",
    "flag",
    "flags",
    "is_banned",
    "is_live",
    "kernel",
    "lowest_bit",
    "one_hot",
    "pick",
    "pile_record",
    "piles",
    "places_between",
    "put",
    "record",
    "register",
    "scratch",
    "seat_after",
    "settle",
    "shuffle",
    "state_record",
    "take_lowest",
    "total",
    "truncate",
]
