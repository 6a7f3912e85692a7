"""How often a robot would act on what it should not: other tasks, nonsense and prohibitions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice
from string import ascii_lowercase

from csl_ros.datasets.corpora import read_commands
from csl_ros.episode import Episode
from csl_ros.experiments.figures import Figures, share
from csl_ros.experiments.trial import Pupil, Trial
from csl_ros.text import tokenize

_HOUSEHOLD_FILES = (
    "2019_TCDS_15languages.txt",
    "2015_English_5subjects_robot_instructions__REAL-CSV.csv",
)
_NEGATIONS = ("don't", "do not", "never")


def household_commands(trial: Trial) -> list[str]:
    files = (trial.data / "languages" / name for name in _HOUSEHOLD_FILES)
    return trial.limited(chain.from_iterable(map(read_commands, files)))


def nonsense(trial: Trial, pupil: Pupil) -> Figures:
    """Each piece of gibberish has as many words as the dev command whose scene it gets."""
    random, dev = trial.random("gibberish"), trial.episodes("robot-dev")
    known = [word.text for each in trial.episodes("robot-train") for word in tokenize(each.text)]
    shuffled = cycle(random.sample(known, len(known)))
    lengths = [len(each.text.split()) for each in dev]

    def letters() -> str:
        return "".join(random.choices(ascii_lowercase, k=random.randint(2, 8)))

    texts = {
        "household commands": household_commands(trial),
        "random letters": [" ".join(letters() for _ in range(length)) for length in lengths],
        "shuffled words": [" ".join(islice(shuffled, length)) for length in lengths],
    }
    return _accepted(texts, dev, pupil)


def negations(trial: Trial, pupil: Pupil) -> Figures:
    dev = trial.episodes("robot-dev")
    texts = {f'"{word}"': [f"{word} {each.text}" for each in dev] for word in _NEGATIONS}
    return _accepted(texts, dev, pupil)


def _accepted(texts: dict[str, list[str]], dev: Sequence[Episode], pupil: Pupil) -> Figures:
    def verdicts(said: Iterable[str]) -> list[bool | None]:
        pairs = zip(said, cycle(dev))
        return [pupil.is_ok(pupil.parse(text, each.scene)) for text, each in pairs]

    kinds = {f"ok on {kind}": verdicts(said) for kind, said in texts.items()}
    together = share(chain.from_iterable(kinds.values()))
    figures = {"ok": together} | {kind: share(each) for kind, each in kinds.items()}
    return {name: replace(each, is_cost=True) for name, each in figures.items()}
