"""The grounder node."""

from csl_ros.nodes.grounder.node import main

__all__ = ["main"]
