"""The player node."""

from csl_ros.nodes.player.node import main

__all__ = ["main"]
