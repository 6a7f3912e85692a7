import json

from csl_ros.datasets.episodes import read_episodes
from csl_ros.experiments import folds
from csl_ros.experiments.figures import Figure, Spread


def test_each_case_is_tested_once_and_never_beside_its_own_world():
    worlds = [at % 13 for at in range(100)]
    splits = [folds.split(range(100), worlds, fold) for fold in range(folds.FOLDS)]
    assert sorted(case for _, tests in splits for case in tests) == list(range(100))
    for training, tests in splits:
        assert len(training) + len(tests) == 100
        assert {worlds[each] for each in training}.isdisjoint(worlds[each] for each in tests)


def test_shared_scenes_give_the_treebanks_own_worlds(shared_data):
    path = shared_data / "episodes/robot-train.jsonl"
    named = [json.loads(line)["world"] for line in path.read_text().splitlines()]
    found = folds.worlds_of(list(read_episodes(path)))
    assert len(set(zip(named, found, strict=True))) == len(set(named))
    assert len(set(found)) > 0.9 * len(set(named))


def test_a_run_that_never_got_there_is_the_worst_and_one_with_no_cases_is_left_out():
    runs = [Figure(value, " pairs", 40, is_cost=True) for value in (10, None, 30)]
    assert (Spread(tuple(runs)).median, Spread(tuple(runs)).worst) == (30, None)
    shares = Spread((Figure(90, "%", 10), Figure(None, "%", 0), Figure(80, "%", 5)))
    assert (shares.median, shares.worst) == (85, 80)
