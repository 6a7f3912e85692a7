import pytest

from csl_ros.scene import Scene, SceneObject

KITCHEN = {
    "table": ((0.8, 0, 0), (0.8, 1.4, 0.75)),
    "person": ((1.6, 0, 0), (0.3, 0.5, 1.7)),
    "mug": ((0.6, 0.4, 0.75), (0.09, 0.09, 0.1)),
    "bowl": ((0.8, -0.3, 0.75), (0.2, 0.2, 0.08)),
    "tray": ((1.0, 0.2, 0.75), (0.3, 0.4, 0.02)),
    "apple": ((1.0, 0.2, 0.77), (0.08, 0.08, 0.08)),
    "phone": ((0.5, -0.6, 0.75), (0.13, 0.07, 0.01)),
}


@pytest.fixture(scope="session")
def kitchen():
    """A table in metres. A keyword adds or replaces a thing: its (x, y, bottom), then its size."""

    def build(held=(), relations=(), heading=None, **changes):
        objects = [
            SceneObject(
                id=name,
                attributes={"type": name.rstrip("2")},
                position=(*box[0][:2], box[0][2] + box[1][2] / 2),
                size=box[1],
                held=name in held,
            )
            for name, box in (KITCHEN | changes).items()
            if box
        ]
        return Scene(objects=tuple(objects), relations=relations, heading=heading)

    return build
