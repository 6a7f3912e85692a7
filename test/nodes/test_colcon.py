import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = ("config", "csl_ros", "launch", "msg", "resource", "srv")


def test_colcon_builds_a_node_that_answers(client, model, blocks, tmp_path):
    package = tmp_path / "src/csl_ros"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, package / folder)
    for file in ("CMakeLists.txt", "package.xml", "setup.py", "pyproject.toml"):
        shutil.copy(ROOT / file, package)
    tools = Path(sys.executable).parent
    environment = {
        **os.environ,
        "AMENT_PREFIX_PATH": sys.prefix,
        "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}",
    }
    build = [tools / "colcon", "build", "--cmake-args", "-GNinja", "-DBUILD_TESTING=OFF"]
    build += ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"]
    subprocess.run(build, cwd=tmp_path, env=environment, check=True)

    prefix = tmp_path / "install/csl_ros"
    sourced = ["bash", "-c", 'cd "$0" && source install/setup.bash && exec "$@"', tmp_path]
    where = "import csl_ros.grounder as g, csl_ros.msg as m; print(g.__file__, m.__file__)"
    found = subprocess.check_output([*sourced, "python3", "-c", where], env=environment, text=True)
    assert found.count(str(prefix)) == 2
    assert (prefix / "share/csl_ros/launch/robot.launch.xml").is_file()

    assert list(prefix.glob("**/csl_ros/languages/en.yaml"))

    program = [*sourced, prefix / "lib/csl_ros/grounder"]
    node = client.grounder(program=program, env=environment, model_dir=model)
    assert client.ask("take the red cube", blocks("red", "blue")).goal.object == "red"
    assert node.stop() == 0
