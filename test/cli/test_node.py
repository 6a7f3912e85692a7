from csl_ros.cli.main import main


def test_parameters_without_ros_args_are_refused_rather_than_ignored(capsys):
    assert main(["node", "grounder", "-p", "model_dir:=model"]) == 1
    assert "expected --ros-args" in capsys.readouterr().err
