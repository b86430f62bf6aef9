"""Test an agent with no key and no network: script the model, then check what was called."""

from py_agent.testing.scripted_model import ScriptedModel, call, error, refusal, truncated
from py_agent.testing.serving import serve

__all__ = ["ScriptedModel", "call", "error", "refusal", "serve", "truncated"]
