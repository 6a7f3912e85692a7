"""The paper's five tasks: sentences, their noisy targets, and the valid and exact error."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from csl_ros.datasets import juven
from csl_ros.datasets.gold import read_gold
from csl_ros.datasets.mentions import Mention, Pair, Vocabulary
from csl_ros.datasets.treebank import read_treebank
from csl_ros.episode import Episode
from csl_ros.errors import InputError
from csl_ros.esn.readout import Doubles
from csl_ros.frame import Frame
from csl_ros.learners.oota.groups import Groups
from csl_ros.learners.oota.slots import Slots, commonest_first
from csl_ros.text import tokenize

JUVEN, GOLD, ROBOT = CORPORA = ("juven", "gold", "robot")
TRAINING_SIZE = 1000

_SPARE_SENTENCES = 500
_MOST_GOLD_TESTS = 7000
_RELEASED_COMMANDS, _HELD_OUT_COMMANDS = 2500, 500


class Case(NamedTuple):
    episode: Episode
    said: Sequence[str]
    """The value of each group of outputs, which is empty where the sentence gives none."""

    taught: Sequence[str]

    @property
    def words(self) -> list[str]:
        return [token.text for token in tokenize(self.episode.text)]


@dataclass(frozen=True, kw_only=True)
class Task:
    groups: Groups
    training: Sequence[Case]
    test: Sequence[Case]
    spare: Sequence[Case] = ()
    slots: Slots | None = None
    """Given for the Robot task, which is judged by whole frames."""

    def targets(self, cases: Sequence[Case]) -> Doubles:
        return np.array([self.groups.encode(each.taught) for each in cases])

    def for_search(self) -> "Task":
        """Tests on the spare sentences or else on a fifth of training, never on the test set."""
        return replace(self, test=self.spare) if self.spare else self.holding_out()

    def holding_out(self) -> "Task":
        cut = len(self.training) * 4 // 5
        return replace(self, training=self.training[:cut], test=self.training[cut:])

    def errors(self, outputs: Doubles) -> dict[str, float]:
        """Equations 6 and 7, in percent."""
        answers = self.groups.decode(outputs)
        if self.slots:
            return self.frame_errors([self.slots.frame(each) for each in answers])
        return self.value_errors(answers)

    def frame_errors(self, frames: Sequence[Frame]) -> dict[str, float]:
        wrong = [a != b.episode.frame for a, b in zip(frames, self.test, strict=True)]
        return {"exact_error": 100 * float(np.mean(wrong))}

    def value_errors(self, answers: Sequence[Sequence[str]]) -> dict[str, float]:
        said = np.array([each.said for each in self.test])
        wrong = said != np.array(answers)
        return {
            "valid_error": 100 * float((wrong & (said != "")).any(axis=1).mean()),
            "exact_error": 100 * float(wrong.any(axis=1).mean()),
        }


def load_task(
    corpus: str, objects: int | None, data: Path | None, seed: int, limit: int | None = None
) -> Task:
    """`data` is the corpus's own folder. `limit` cuts both sets short, for a quick try."""
    if corpus == JUVEN:
        objects = juven.FEWEST_OBJECTS if objects is None else objects
        sets = juven.generate(objects, (TRAINING_SIZE, TRAINING_SIZE, _SPARE_SENTENCES), seed)
        task = _describing(juven.vocabulary(objects), 2, *sets)
    elif data is None:
        raise InputError(f"{corpus} needs --data: the folder of its files")
    elif corpus == GOLD:
        vocabulary, pairs = read_gold(data / "descriptions.tsv", objects, seed)
        pairs = [each for each in pairs if tokenize(each.text)]
        Random(f"split {seed}").shuffle(pairs)
        cut = min(TRAINING_SIZE, len(pairs) // 2)
        task = _describing(vocabulary, 1, pairs[:cut], pairs[cut:][:_MOST_GOLD_TESTS])
    else:
        task = _commanding(data)
    task = replace(
        task, training=task.training[:limit], test=task.test[:limit], spare=task.spare[:limit]
    )
    if len(task.training) < 2 or not task.test:
        raise InputError(f"{corpus} has too few sentences both to train and to test on")
    return task


def _describing(
    vocabulary: Vocabulary,
    slots: int,
    training: Sequence[Pair],
    test: Sequence[Pair],
    spare: Sequence[Pair] = (),
) -> Task:
    def values(mentions: tuple[Mention, ...]) -> list[str]:
        return [value for each in [*mentions, Mention()][:slots] for value in each]

    def cases(pairs: Sequence[Pair]) -> list[Case]:
        return [Case(each.episode(), values(each.said), values(each.seen)) for each in pairs]

    groups: dict[str, Sequence[str]] = {
        f"{name} {slot + 1}": labels
        for slot in range(slots)
        for name, labels in zip(Mention._fields, vocabulary, strict=True)
    }
    return Task(
        groups=Groups(groups), training=cases(training), test=cases(test), spare=cases(spare)
    )


@lru_cache(maxsize=1)
def _commanding(folder: Path) -> Task:
    episodes = list(read_treebank(folder).values())
    test = episodes[_RELEASED_COMMANDS:] or episodes[-min(_HELD_OUT_COMMANDS, len(episodes) // 2) :]
    rest = episodes[: -len(test)]
    training, spare = rest[:TRAINING_SIZE], rest[TRAINING_SIZE : 2 * TRAINING_SIZE]
    slots = Slots(commonest_first(each.frame or Frame() for each in training))

    def cases(chosen: Sequence[Episode]) -> list[Case]:
        return [Case(each, *[slots.values(each.frame or Frame())] * 2) for each in chosen]

    return Task(
        groups=slots.groups,
        training=cases(training),
        test=cases(test),
        spare=cases(spare),
        slots=slots,
    )
