"""Echo state networks with a read-out trained online by FORCE."""

from csl_ros.esn.readout import ForceReadout
from csl_ros.esn.reservoir import Reservoir
from csl_ros.esn.tagger import Tagger

__all__ = ["ForceReadout", "Reservoir", "Tagger"]
