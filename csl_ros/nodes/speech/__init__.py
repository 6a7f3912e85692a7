"""The speech node."""

from csl_ros.nodes.speech.node import main

__all__ = ["main"]
