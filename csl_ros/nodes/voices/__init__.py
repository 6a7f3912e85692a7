"""The voices node."""

from csl_ros.nodes.voices.node import main

__all__ = ["main"]
