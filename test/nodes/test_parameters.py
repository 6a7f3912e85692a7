import math
from pathlib import Path

import pytest
import yaml
from rcl_interfaces.srv import DescribeParameters

from csl_ros.nodes.common.parameters import declarations
from csl_ros.nodes.grounder.parameters import GrounderParameters
from csl_ros.nodes.parameter_page import parameter_page

ROOT = Path(__file__).parents[2]


def test_parameter_page_is_current():
    assert (ROOT / "docs/parameters.md").read_text() == parameter_page(), "run: make parameters"


def test_config_holds_the_defaults_of_all_but_the_launch_arguments():
    config = yaml.safe_load((ROOT / "config/grounder.yaml").read_text())["/**"]["ros__parameters"]
    config["action_labels"] = tuple(config["action_labels"])
    declared = {name: each.default for name, each in declarations(GrounderParameters)}
    del declared["model_dir"], declared["mode"]
    assert config == declared


@pytest.mark.parametrize(("name", "value"), [("mode", "fly"), ("units", 1), ("save_period", "x")])
def test_bad_value_at_start_is_one_line(client, name, value):
    node = client.start(**{name: value})
    assert node.wait() == 1
    assert node.output.startswith(f"csl: parameter {name} must be")
    assert len(node.output.splitlines()) == 1


def test_parameters_are_described_and_bad_changes_refused(client):
    client.grounder(units=50)
    assert "teach, act, both" in client.set("mode", "fly").reason
    assert "configured" in client.set("model_dir", "elsewhere").reason
    assert not client.set("save_period", -1.0).successful
    assert not client.set("save_period", math.nan).successful
    names = [name for name, _ in declarations(GrounderParameters)]
    described = client.call(DescribeParameters, "grounder/describe_parameters", names=names)
    assert [each.name for each in described.descriptors if each.description] == names
