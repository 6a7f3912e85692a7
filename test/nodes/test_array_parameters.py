import math
from array import array
from dataclasses import dataclass

import pytest
import rclpy
from rclpy.parameter import Parameter

from csl_ros.errors import InputError
from csl_ros.nodes.common.parameters import Parameters, parameter


@dataclass(frozen=True)
class Placed:
    position: tuple[float, ...] = parameter((0.0, 0.0, 0.0), "Where.", live=True)


@pytest.mark.parametrize("value", [[1.0, 2.0], [1, 2, 3], [1.0, 2.0, math.nan], "here"])
def test_double_array_of_the_wrong_length_or_kind_is_refused(ros_context, value):
    node = rclpy.create_node("placed", parameter_overrides=[Parameter("position", value=value)])
    with pytest.raises(InputError, match=r"position must be of type double array \(3 numbers"):
        Parameters(node, Placed)
    node.destroy_node()


def test_double_array_can_be_set(ros_context):
    node = rclpy.create_node("placed")
    parameters = Parameters(node, Placed)
    node.set_parameters([Parameter("position", value=array("d", [1, 2, 3]))])
    assert list(parameters.values.position) == [1, 2, 3]
    node.destroy_node()
