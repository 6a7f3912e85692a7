"""The executor over DDS, with the gantry in Gazebo."""

import math
import os
import uuid
from random import Random
from unittest.mock import patch

import pytest
from geometry_msgs.msg import Point
from std_msgs.msg import Bool, Empty

from csl_ros.msg import Frame, Goal
from csl_ros.msg import Scene as SceneMessage
from csl_ros.nodes.common import topics
from csl_ros.scene import Scene, SceneObject
from csl_ros.sim.executor import Executor
from csl_ros.sim.gantry import Gantry
from csl_ros.sim.link import Link
from csl_ros.sim.processes import Processes
from csl_ros.sim.simulation import Simulation
from csl_ros.support.stamps import SECOND

CUBE, CONE, FREE = (0.4, 0.1, 0.025), (0.6, -0.1, 0.025), (0.3, -0.2, 0.025)
TABLE = Scene(
    objects=tuple(
        SceneObject(id=shape, attributes={"type": shape, "color": "red"}, position=position)
        for shape, position in (("cube", CUBE), ("cone", CONE))
    )
)


class Robot:
    def __init__(self, processes):
        self.simulation = Simulation(processes)
        self.gantry = Gantry(self.simulation)
        self.link = Link(processes, f"test_{uuid.uuid4().hex}")
        node, self.busy = self.link.node, []
        self.executor = Executor(node, self.gantry, 0.4, now=lambda: 20 * SECOND)
        self._received = []
        self._outlets = {}
        for kind, topic in (
            (SceneMessage, topics.SCENE),
            (Frame, topics.FRAMES),
            (Empty, topics.CANCEL),
        ):
            self._outlets[kind] = node.create_publisher(kind, topic, 10)
            node.create_subscription(kind, topic, self._received.append, 10, raw=True)
        node.create_subscription(Bool, topics.ROBOT_BUSY, lambda m: self.busy.append(m.data), 10)

    def send(self, message):
        """Subscriptions are served in the order of their making, so the executor has it first."""
        self._received.clear()
        self._outlets[type(message)].publish(message)
        self.link.wait(lambda: self._received, "the message")

    def order(self, block, target, *, seen_at=15, actionable=True):
        self.send(topics.BUILD.scene(TABLE, seen_at * SECOND))
        x, y, z = target
        goal = Goal(object=block, position=Point(x=x, y=y, z=z), has_position=True)
        frame = Frame(actionable=actionable, goal=goal)
        frame.header.stamp.sec, frame.valid_for.sec = seen_at, 10
        self.send(frame)

    def work(self, until=lambda: False):
        while not until() and self.executor.advance():
            self.simulation.step()
        self.simulation.step()

    def has(self, block, position, within=0.005):
        return math.dist(self.simulation.poses()[block].position, position) < within


@pytest.fixture(scope="module")
def started(gazebo):
    with patch.dict(os.environ), Processes() as processes:
        yield Robot(processes)


@pytest.fixture
def robot(started):
    started.gantry.reset()
    started.simulation.lay_out(TABLE, Random(0))
    started.simulation.step()
    for _ in range(5):
        started.link.spin()
    started.busy.clear()
    return started


def test_it_stacks_and_says_when_it_is_busy(robot):
    robot.order("cone", CUBE)  # too low: the hand stops on the cube
    robot.work()
    assert robot.has("cone", (0.4, 0.1, 0.075))
    assert robot.has("cube", CUBE)
    robot.link.wait(lambda: len(robot.busy) == 2, "both states")
    assert robot.busy == [True, False]


def test_a_block_released_in_the_air_falls(robot):
    robot.order("cube", (0.3, -0.2, 0.06))
    robot.work()
    assert robot.has("cube", FREE, within=0.01)  # it sinks in by up to one step of its fall


@pytest.mark.parametrize("fault", [{"actionable": False}, {"seen_at": 9}, {"block": "absent"}])
def test_it_leaves_what_it_may_not_act_on(robot, fault):
    robot.order(**{"block": "cube", "target": FREE} | fault)
    assert not robot.executor.advance()


def test_cancel_stops_it_and_drops_the_queue(robot):
    robot.order("cube", FREE)
    robot.order("cone", FREE)
    robot.work(until=lambda: robot.gantry.held)
    robot.send(Empty())
    assert not robot.executor.advance()
    assert robot.gantry.held == "cube"
    robot.link.wait(lambda: robot.busy == [True, False], "the end of the move")

    robot.order("cone", FREE)
    robot.work()
    assert robot.has("cone", FREE)
    assert robot.has("cube", CUBE)


def test_whoever_waits_for_a_frame_finds_the_robot_with_its_command(robot, monkeypatch):
    has_work = []
    monkeypatch.setattr(
        robot.executor, "after_frame", lambda frame: has_work.append(robot.executor.advance())
    )
    robot.order("cube", FREE)
    robot.work()
    assert has_work == [True]
