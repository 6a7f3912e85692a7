import pytest

from csl_ros.scene import Scene, SceneObject, Workspace


@pytest.fixture(scope="session")
def table():
    """Builds an 8 by 8 table from `id="colour type x y z [held]"`, at any scale."""

    def build(scale=1.0, relations=(), **objects):
        seen = []
        for name, spec in objects.items():
            colour, kind, x, y, z, *held = spec.split()
            seen.append(
                SceneObject(
                    id=name,
                    attributes={"type": kind, "color": colour},
                    position=tuple(scale * float(each) for each in (x, y, z)),
                    size=(scale,) * 3,
                    held=bool(held),
                )
            )
        workspace = Workspace((-0.5 * scale,) * 2, (7.5 * scale,) * 2)
        return Scene(objects=tuple(seen), workspace=workspace, relations=relations)

    return build
