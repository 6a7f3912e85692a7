import json
import subprocess
import sys
from pathlib import Path

import pytest


def test_speed_benchmark_reports_each_case_against_its_reference():
    command = [sys.executable, "-m", "benchmarks.speed", "--episodes", "4", "--json"]
    result = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[1]))
    timed = {(row["operation"], row["case"]) for row in result["timings"]}
    assert {("parse", "demonstrations, 25 objects"), ("learn", "descriptions")} <= timed
    for row in result["timings"]:
        assert row["ratio"] * result["reference_ms"] == pytest.approx(row["median_ms"])
    assert result["peak_memory_mb"] > 10
