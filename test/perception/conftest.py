from pathlib import Path

import pytest
import yaml

RENDERS = Path(__file__).with_name("renders")


@pytest.fixture(scope="session")
def truth():
    return yaml.safe_load((RENDERS / "truth.yaml").read_text())


@pytest.fixture(scope="session")
def kitchen():
    return yaml.safe_load((RENDERS / "kitchen.yaml").read_text())


@pytest.fixture(scope="session")
def view(truth, kitchen):
    """One of the frames that Gazebo rendered, by name."""
    import cv2
    import numpy as np

    from csl_ros.perception.camera import Camera, Lens, Picture

    def load(name, *, depth=True):
        pose = (kitchen if name in kitchen else truth)["camera"]
        camera = Camera(Lens(640, 480, tuple(pose["matrix"])), pose["position"], pose["rpy"])
        rgb = cv2.cvtColor(cv2.imread(str(RENDERS / f"{name}.png")), cv2.COLOR_BGR2RGB)
        stored = cv2.imread(str(RENDERS / f"{name}-depth.png"), cv2.IMREAD_UNCHANGED)
        metres = np.where(stored > 0, stored / 1000, np.nan).astype(np.float32)
        return Picture(camera, rgb, metres if depth else None)

    return load
