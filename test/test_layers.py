"""Imports point downward only, and nothing below the shells imports ROS."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "csl_ros"
LAYERS = (
    {"__init__", "episode", "errors", "frame", "interpretation", "notation", "scene"}
    | {"curve", "explanation", "extras", "limits", "pretrained", "settings", "stamps", "template"},
    {"esn", "lexicon", "text"},
    {"grounding"},
    {"grounder", "keeper", "learners", "snapshots", "storage"},
    {"perception", "speech"},
    {"interaction"},
    {"datasets", "experiments"},
    {"cli", "msg", "nodes", "report", "sim", "srv"},
)
HEIGHT = {part: height for height, parts in enumerate(LAYERS) for part in parts}
ROS_PREFIXES = ("ament_", "launch", "rcl", "rmw", "rosidl_")
ROS_SUFFIXES = ("_interfaces", "_msgs", "_srvs")


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name.split(".") for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from ([*node.module.split("."), each.name] for each in node.names)


@pytest.mark.parametrize(
    "part", sorted({p.relative_to(PACKAGE).parts[0] for p in PACKAGE.rglob("*.py")})
)
def test_imports_point_downward(part):
    root = PACKAGE / part
    assert root.stem in HEIGHT, f"give {part} a place in LAYERS"
    height = HEIGHT[root.stem]
    for path in root.rglob("*.py") if root.is_dir() else [root]:
        for top, *rest in imports_of(path):
            if top == "csl_ros" and rest:
                assert HEIGHT.get(rest[0], len(LAYERS)) <= height, f"{path} imports {rest[0]}"
            if top.startswith(ROS_PREFIXES) or top.endswith(ROS_SUFFIXES):
                assert height == len(LAYERS) - 1, f"{path} imports {top}"
