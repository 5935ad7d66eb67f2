"""Frontline's scripted agent. It weighs every choice by the content's figures, and draws no lots."""

from .choices import choose
from .strategies import Strategy, artillery, rush, turtle
from .style import Style

__all__ = ["Strategy", "Style", "artillery", "choose", "rush", "turtle"]
