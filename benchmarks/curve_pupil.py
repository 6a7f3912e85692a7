"""One learning curve for `benchmarks.curves`. It uses only what the release c356115 had.

Its arguments are a model folder or "", two files of episodes, and the numbers of lessons after
which it prints a line: the answers to all the tests.
"""

import json
import sys

from csl_ros.datasets.episodes import read_episodes
from csl_ros.grounder import Grounder
from csl_ros.interaction.listener import Listener


def main(model: str, lessons: str, tests: str, *counts: str) -> None:
    listener = Listener(Grounder.load(model) if model else Grounder())
    cases = list(read_episodes(tests))
    for count, each in enumerate(read_episodes(lessons), start=1):
        listener.learn(each.text, scene=each.scene, after=each.after)
        if str(count) in counts:
            print(json.dumps([listener.parse(x.text, x.scene).to_json() for x in cases]))


if __name__ == "__main__":
    main(*sys.argv[1:])
