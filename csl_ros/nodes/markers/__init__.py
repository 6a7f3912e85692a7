"""The markers node."""

from csl_ros.nodes.markers.node import main

__all__ = ["main"]
