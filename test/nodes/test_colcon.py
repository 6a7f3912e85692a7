import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = ("config", "csl_ros", "launch", "msg", "resource", "srv")


@pytest.fixture
def workspace():
    """Fresh sources and no install. The build folder is kept, since generating takes a minute."""
    folder = ROOT / "build/test_colcon" / hashlib.sha256(sys.prefix.encode()).hexdigest()[:16]
    for stale in ("src", "install", "log"):
        shutil.rmtree(folder / stale, ignore_errors=True)
    package = folder / "src/csl_ros"
    for name in SOURCES:
        shutil.copytree(ROOT / name, package / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("CMakeLists.txt", "package.xml", "setup.py", "pyproject.toml"):
        shutil.copy2(ROOT / file, package)
    (folder.parent / "COLCON_IGNORE").touch()
    return folder


def test_colcon_builds_a_node_that_answers(client, model, blocks, workspace):
    tools = Path(sys.executable).parent
    environment = {
        **os.environ,
        "AMENT_PREFIX_PATH": sys.prefix,
        "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}",
    }
    build = [tools / "colcon", "build", "--cmake-args", "-GNinja", "-DBUILD_TESTING=OFF"]
    build += ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"]
    subprocess.run(build, cwd=workspace, env=environment, check=True)

    prefix = workspace / "install/csl_ros"
    sourced = ["bash", "-c", 'cd "$0" && source install/setup.bash && exec "$@"', workspace]
    where = "import csl_ros.grounder as g, csl_ros.msg as m; print(g.__file__, m.__file__)"
    found = subprocess.check_output([*sourced, "python3", "-c", where], env=environment, text=True)
    assert found.count(str(prefix)) == 2
    assert (prefix / "share/csl_ros/launch/robot.launch.xml").is_file()

    assert list(prefix.glob("**/csl_ros/languages/en.yaml"))

    program = [*sourced, prefix / "lib/csl_ros/grounder"]
    node = client.grounder(program=program, env=environment, model_dir=model)
    assert client.ask("take the red cube", blocks("red", "blue")).goal.object == "red"
    assert node.stop() == 0
