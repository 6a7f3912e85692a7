"""The intents node."""

from csl_ros.nodes.intents.node import main

__all__ = ["main"]
