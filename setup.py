"""The pip build. It runs the CMake project that colcon runs, against ROS from PyPI."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext


def install_with_cmake(build: Path, prefix: Path) -> None:
    # pip puts the build requirements under a prefix of their own: PREFIX/lib/pythonX/site-packages.
    ros = str(Path(str(distribution("ros-ament-cmake").locate_file(""))).resolve().parents[2])
    environment = {**os.environ, "AMENT_PREFIX_PATH": ros, "CMAKE_PREFIX_PATH": ros}
    options = {
        "BUILD_TESTING": "OFF",
        "CMAKE_BUILD_TYPE": "MinSizeRel",
        "CMAKE_INSTALL_PREFIX": prefix,
        "CMAKE_UNITY_BUILD": "ON",
        "CMAKE_UNITY_BUILD_BATCH_SIZE": 0,
        "PYTHON_INSTALL_DIR": "python",
        "Python3_EXECUTABLE": sys.executable,
    }
    definitions = [f"-D{name}={value}" for name, value in options.items()]
    for arguments in (
        ["-S", Path(__file__).parent, "-B", build, "-G", "Ninja", *definitions],
        ["--build", build, "--target", "install"],
    ):
        subprocess.run(["cmake", *arguments], env=environment, check=True)


def as_data_files(root: Path, pattern: str, destination: Path) -> list[tuple[str, list[str]]]:
    return [
        (str(destination / file.parent.relative_to(root)), [str(file)])
        for file in root.glob(pattern)
        if file.is_file()
    ]


class BuildInterfaces(build_ext):
    def run(self) -> None:
        # An earlier CMake cache would name build requirements that pip has since removed.
        scratch = Path(self.build_temp, "interfaces").resolve()
        shutil.rmtree(scratch, ignore_errors=True)
        prefix = scratch / "prefix"
        install_with_cmake(scratch / "build", prefix)

        # With lib/ and share/ the environment is an ament prefix, where `ros2 run` can look.
        wanted = [(prefix, pattern, Path()) for pattern in ("lib/**/*", "share/**/*")]
        patterns = ["csl_ros/*.so", *(f"csl_ros/{each}/*.*" for each in ("action", "msg", "srv"))]
        if not self.editable_mode:  # which reads them from config/
            patterns.append("csl_ros/languages/*.yaml")
        for pattern in patterns:
            if self.editable_mode:
                site_packages = Path(sysconfig.get_path("platlib")).relative_to(sys.prefix)
                wanted.append((prefix / "python", pattern, site_packages))
                continue
            for folder, (file,) in as_data_files(prefix / "python", pattern, Path(self.build_lib)):
                self.mkpath(folder)
                self.copy_file(file, folder)
        self.distribution.data_files = [file for each in wanted for file in as_data_files(*each)]


class DistributionWithLateData(Distribution):
    """Its data files are only known once CMake has run."""

    def has_data(self) -> bool:
        return True

    def has_data_files(self) -> bool:
        return True


setup(
    distclass=DistributionWithLateData,
    cmdclass={"build_ext": BuildInterfaces},
    ext_modules=[Extension("csl_ros.interfaces", sources=[])],  # makes the wheel platform-specific
    package_dir={"": "."},  # an editable install then adds a plain path, which extend_path follows
)
