"""Carries gz-transport over a socket. It is a script for Gazebo's Python, which has the bindings.

A request holds the interpreter's lock, so a subscription's callback would block its reply.
Requests and subscriptions therefore have a process each.
"""

import sys
import threading
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

_REQUEST_MILLISECONDS = 60_000


def ask(node: Any, connection: Connection) -> None:
    """Answers `(service, type, fields)` with whether the service agreed."""
    json_format = import_module("google.protobuf.json_format")
    boolean = _message_type("boolean.Boolean")
    while True:
        service, name, fields = connection.recv()
        kind = _message_type(name)
        request = json_format.ParseDict(fields, kind())
        replied, reply = node.request(service, request, kind, boolean, _REQUEST_MILLISECONDS)
        connection.send(replied and reply.data)


def listen(node: Any, connection: Connection) -> None:
    """Subscribes to each `(topic, type)`, and sends `(topic, stamp, content)` once a stamp."""
    lock, stamps = threading.Lock(), dict[str, int]()

    def forward(topic: str, message: Any) -> None:
        stamp = message.header.stamp.sec * 10**9 + message.header.stamp.nsec
        with lock:
            if stamps.get(topic) != stamp:
                stamps[topic] = stamp
                connection.send((topic, stamp, _content(message)))

    while True:
        topic, name = connection.recv()
        node.subscribe(_message_type(name), topic, partial(forward, topic))


def _content(message: Any) -> Any:
    if message.DESCRIPTOR.name == "Image":
        return message.data
    if message.DESCRIPTOR.name == "CameraInfo":
        return list(message.intrinsics.k)
    return {
        each.name: (
            (each.position.x, each.position.y, each.position.z),
            (each.orientation.x, each.orientation.y, each.orientation.z, each.orientation.w),
        )
        for each in message.pose
    }


def _message_type(name: str) -> Any:
    module, kind = name.split(".")
    return getattr(import_module(f"gz.msgs11.{module}_pb2"), kind)


if __name__ == "__main__":
    role = {"ask": ask, "listen": listen}[sys.argv[1]]
    role(import_module("gz.transport14").Node(), Connection(int(sys.argv[2])))
