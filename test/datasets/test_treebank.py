import json

import pytest

from csl_ros.datasets.episodes import read_episodes
from csl_ros.datasets.rcl import frame_from_rcl
from csl_ros.datasets.treebank import read_treebank
from csl_ros.errors import InputError
from csl_ros.notation import parse_frame

FILES = {
    "commands.txt": "7\t1\tLift the ruby wedge.\n9\t2\tSet it down on the blue box\n",
    "annotation.txt": (
        "7\trcl\t(event: (action: take (token: 1)) (entity: (color: red) (type: prism)))\n"
        "9\trcl\t(event: (action: drop) (entity: (type: prism)) (destination: (spatial-relation: "
        "(relation: above) (entity: (color: blue) (type: cube)))))\n"
    ),
    "configuration.txt": (
        "1\t1\n0\t0\t7\tO\n2\t2\t0\tB\t1\n2\t2\t1\tR\t2\n\n"
        "1\t2\n2\t2\t5\tC\n2\t2\t0\tB\t1\n2\t2\t5\tR\t2\n"
    ),
}


def write(folder, encoding="utf-8", newline="\n", **changes):
    for name, text in FILES.items():
        old, new = changes.get(name.removesuffix(".txt"), ("", ""))
        (folder / name).write_text(text.replace(old, new), encoding, newline=newline)
    return folder


@pytest.mark.parametrize("saved", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}])
def test_even_scenes_run_backward_and_a_shape_at_the_gripper_is_held(tmp_path, saved):
    lift, drop = read_treebank(write(tmp_path, **saved)).values()
    assert lift.frame == parse_frame("take(prism_1); red(prism_1)")
    assert (lift.scene, lift.after) == (drop.after, drop.scene)
    assert [each.held for each in lift.after.objects] == [False, True]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"commands": ("9\t2", "9\t30")}, "commands.txt:2: configuration.txt lacks scene 30"),
        ({"commands": ("9\t2", "8\t2")}, "commands.txt:2: .* no annotation"),
        ({"commands": ("\t1\t", " 1 ")}, "commands.txt:1: expected an id"),
        ({"annotation": ("prism)))\n", "prism))\n")}, "annotation.txt:1: .*brackets"),
        ({"annotation": ("(action: drop)", "")}, r"annotation.txt:2: .*one \(action:\)"),
        ({"configuration": ("1\tR", "1\tQ")}, "configuration.txt:4: expected x, y, z"),
        ({"configuration": ("1\t1\n0", "0")}, "configuration.txt:1: expected a group"),
    ],
)
def test_faults_are_named_by_file_and_line(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        read_treebank(write(tmp_path, **changes))


def test_references_and_measures():
    tree = (
        "(sequence: (event: (action: take) (entity: (id: 1) (type: cube))) (event: (action: drop) "
        "(entity: (type: reference) (reference-id: 1)) (destination: (spatial-relation: (measure: "
        "(entity: (cardinal: 3) (type: tile))) (relation: left) (entity: (color: red) "
        "(type: type-reference) (reference-id: 1))))))"
    )
    assert frame_from_rcl(tree) == parse_frame(
        "take(cube_1); drop(cube_1, by, tile_2); is(tile_2, left, cube_3); 3(tile_2); red(cube_3)"
    )


def contents(episode):
    scenes = (
        {(each.position, each.size, each.held, *each.attributes.items()) for each in scene.objects}
        for scene in (episode.scene, episode.after)
    )
    return episode.text.strip(), episode.frame, episode.scene.workspace, *scenes


def test_the_release_gives_the_shared_episodes(shared_data):
    episodes = read_treebank(shared_data / "robot")
    for path in (shared_data / "episodes").glob("robot-*.jsonl"):
        names = [json.loads(line)["id"] for line in path.read_text("utf-8").splitlines()]
        for name, expected in zip(names, read_episodes(path), strict=True):
            assert contents(episodes.pop(name)) == contents(expected)
    assert not episodes
