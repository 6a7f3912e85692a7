from csl_ros.sim import curriculum
from csl_ros.sim.judge import judge, meant_move

TRIAL = next(curriculum.trials(1, 0, ()))


def positions(scene):
    return {each.id: each.position for each in scene.objects}


def test_the_wanted_table_is_right():
    verdict = judge(TRIAL, positions(TRIAL.after))
    assert verdict.right
    assert verdict.reached == verdict.wanted == meant_move(TRIAL)[1].position


def test_doing_nothing_is_wrong():
    verdict = judge(TRIAL, positions(TRIAL.scene))
    assert not verdict.right
    assert verdict.reached == meant_move(TRIAL)[0].position


def test_disturbing_another_block_is_wrong():
    other = next(each for each in TRIAL.after.objects if each.id != meant_move(TRIAL)[0].id)
    assert not judge(TRIAL, positions(TRIAL.after) | {other.id: (0.0, 0.0, 0.0)}).right
