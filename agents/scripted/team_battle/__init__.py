"""Team Battle's scripted agent. It weighs every choice by the content's figures, and draws no lots."""

from .choices import choose

__all__ = ["choose"]
