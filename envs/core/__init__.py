"""What every game shares. The names here are all that a new game needs."""

from .chance import STREAM, below, pick, shuffle
from .compiler import kernel
from .content import Content, Entry, Item
from .events import NONE, USED, Event, emit
from .game import Game, Options, Rules
from .intrinsics import lowest_bit, scratch, take_lowest
from .layout import MAX_COUNT, Group, Layout, count, flag, flags, one_hot
from .narration import Narrator
from .records import Array, Record, fill, put, record, total
from .registry import register
from .state import (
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
from .svg import Box, Canvas

__all__ = [
    "MAX_COUNT",
    "NONE",
    "STREAM",
    "USED",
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
