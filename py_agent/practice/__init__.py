"""The practice model: a scripted stand-in for a language model, which needs no key or network."""

from py_agent.practice.model import PracticeModel, Response
from py_agent.practice.script_file import ScriptError

__all__ = ["PracticeModel", "Response", "ScriptError"]
