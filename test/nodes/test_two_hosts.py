"""Perception and the grounder on two hosts: namespaces with one cable, and no other network."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytest.importorskip("cv2", reason="needs the extra vision")
pytestmark = pytest.mark.skipif(
    os.geteuid() != 0 or not shutil.which("ip"), reason="making hosts needs root and iproute2"
)

HERE = Path(__file__).parent
MAX_AGE = 2.0
ADDRESSES = ("10.77.0.1", "10.77.0.2")
# With memory of its own, a host cannot get round the cable.
BOOT = "mount -t tmpfs tmpfs /dev/shm && ip link set lo up && echo booted && exec sleep 600"


class Host:
    def __init__(self, client, peer):
        self._client, self._peer = client, peer
        booting = client.spawn(["unshare", "--net", "--mount", "sh", "-c", BOOT])
        client.until(lambda: "booted" in booting.output)
        self.pid = str(booting.popen.pid)
        self._enter = ["nsenter", "--target", self.pid, "--net", "--mount"]

    def ip(self, *arguments):
        return subprocess.check_output([*self._enter, "ip", *arguments], text=True)

    def is_plugged_in(self):
        return "state UP" in self.ip("link", "show", "cable")

    def start(self, *command):
        network = {"ROS_STATIC_PEERS": self._peer, "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST"}
        return self._client.spawn([*self._enter, *map(str, command)], env=os.environ | network)


def test_a_cut_link_or_a_restart_never_lets_a_stale_scene_be_used(client, model):
    brain, eye = (Host(client, peer) for peer in reversed(ADDRESSES))
    brain.ip("link", "add", "cable", "type", "veth", "peer", "name", "cable", "netns", eye.pid)
    for host, address in zip((brain, eye), ADDRESSES, strict=True):
        host.ip("address", "add", f"{address}/30", "dev", "cable")
        host.ip("link", "set", "cable", "up")
    # A link runs up to 1 s after it is set up, and a node that starts sooner never uses it.
    client.until(lambda: brain.is_plugged_in() and eye.is_plugged_in())
    node = (*client.csl, "node")
    settings = ("--ros-args", "--params-file", HERE.parents[1] / "config" / "perception.yaml")
    perception = eye.start(*node, "perception", *settings)
    eye.start(sys.executable, HERE / "hosts.py", "camera")
    options = ("-p", f"model_dir:={model}", "-p", f"max_scene_age:={MAX_AGE}", "-p", "mode:=act")
    grounder = brain.start(*node, "grounder", "--ros-args", *options)
    speaker = brain.start(sys.executable, HERE / "hosts.py", "speaker")

    def answers():
        lines = speaker.output.splitlines(keepends=True)
        return [json.loads(each) for each in lines if each.startswith("{") and each.endswith("\n")]

    def await_answer(*, with_scene):
        since = time.time()
        client.until(
            lambda: any(
                x["said"] > since and (x["age"] is not None) == with_scene for x in answers()
            )
        )

    await_answer(with_scene=True)
    eye.ip("link", "set", "cable", "down")
    await_answer(with_scene=False)
    client.until(lambda: "s old; check perception" in grounder.output)  # logged after the answer
    eye.ip("link", "set", "cable", "up")
    await_answer(with_scene=True)
    perception.stop(signal.SIGKILL)
    await_answer(with_scene=False)
    eye.start(*node, "perception", *settings)
    await_answer(with_scene=True)
    assert max(each["age"] or 0 for each in answers()) <= MAX_AGE
