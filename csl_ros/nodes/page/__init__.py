"""The page node."""

from csl_ros.nodes.page.node import main

__all__ = ["main"]
