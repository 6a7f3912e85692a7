"""The detections node."""

from csl_ros.nodes.detections.node import main

__all__ = ["main"]
