"""Agents: the protocol, the built-in ones, and their names."""

from .naming import AgentSpec, make_agent, make_agents
from .protocol import Agent, Decisions, NamedAgent, one_at_a_time
from .seating import AgentError

__all__ = [
    "Agent",
    "AgentError",
    "AgentSpec",
    "Decisions",
    "NamedAgent",
    "make_agent",
    "make_agents",
    "one_at_a_time",
]
