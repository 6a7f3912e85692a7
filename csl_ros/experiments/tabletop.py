"""Measurements on the tabletop descriptions, where a noun or colour is spelt as its label."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from csl_ros.episode import Episode
from csl_ros.errors import InputError
from csl_ros.experiments.alterations import invented_words, retyped, reworded
from csl_ros.experiments.figures import Figure, Figures, share
from csl_ros.experiments.trial import Pupil, Trial
from csl_ros.scene import TYPE

_NEW_NOUNS = 10
_EXPOSURES = 2
_PROBES = 40
_PAIRS_BETWEEN_PROBES = 10
_RECOVERED_PERCENT = 90


def descriptions(trial: Trial) -> list[Episode]:
    return trial.lessons(trial.stream("tabletop-train"))


def invented_descriptions(trial: Trial) -> list[Episode]:
    return _in_invented_words(trial, descriptions(trial))


def frames(trial: Trial, pupil: Pupil) -> Figures:
    return errors_from_text(pupil, trial.episodes("tabletop-dev"))


def invented_frames(trial: Trial, pupil: Pupil) -> Figures:
    return errors_from_text(pupil, _in_invented_words(trial, trial.episodes("tabletop-dev")))


def errors_from_text(pupil: Pupil, episodes: Iterable[Episode]) -> Figures:
    outcomes = pupil.from_text(episodes)
    return {
        "exact error": share((each.exact for each in outcomes), of=False),
        "valid error": share((each.valid for each in outcomes), of=False),
    }


def new_nouns(trial: Trial, pupil: Pupil) -> Figures:
    """Each noun names a new type of object, and takes a known noun's place in dev episodes."""
    random, dev = trial.random("new nouns"), list(trial.stream("tabletop-dev"))
    nouns, colors = _labels(trial)
    verdicts: list[bool | None] = []
    for at, word in enumerate(trial.limited(islice(invented_words(random), _NEW_NOUNS))):
        cases = (
            retyped(reworded(episode, {old: word}), old, f"novelty{at}")
            for episode in random.sample(dev, len(dev))
            if (said := sorted((nouns - colors).intersection(episode.text.split())))
            and (old := random.choice(said))
        )
        taught, lessons = pupil.copy(), list(islice(cases, _EXPOSURES))
        for lesson in lessons:
            taught.learn(lesson, ["scene"])
        unseen = (each for each in cases if all(each.text != lesson.text for lesson in lessons))
        verdicts += (each.exact for each in taught.from_text(_probes(trial, unseen)))
    return {"right frame": share(verdicts)}


def changed_meanings(trial: Trial, pupil: Pupil) -> Figures:
    """The training pairs come once more, with two nouns swapped and two colours swapped."""
    random, (nouns, colors) = trial.random("swaps"), _labels(trial)
    if min(len(nouns - colors), len(colors - nouns)) < 2:
        raise InputError("tabletop-train needs two nouns and two colours to swap")
    pairs = {
        "nouns": random.sample(sorted(nouns - colors), 2),
        "colours": random.sample(sorted(colors - nouns), 2),
    }
    swaps = {word: pair[1 - at] for pair in pairs.values() for at, word in enumerate(pair)}
    dev = [reworded(each, swaps) for each in trial.stream("tabletop-dev")]
    stream = [reworded(each, swaps) for each in descriptions(trial)]
    figures: Figures = {}
    for kind, pair in pairs.items():
        others = swaps.keys() - pair
        tests = (each for each in dev if _says(each, pair) and not _says(each, others))
        probes = _probes(trial, tests)
        needed = _pairs_to_recover(pupil.copy(), stream, probes)
        heard = needed and sum(_says(each, pair) for each in stream[:needed])
        figures[f"pairs to recover the {kind}"] = Figure(
            needed, " pairs", len(probes), is_cost=True
        )
        figures[f"of which say the {kind}"] = Figure(heard, " pairs", len(probes), is_cost=True)
    return figures


def _pairs_to_recover(
    pupil: Pupil, stream: Sequence[Episode], probes: Sequence[Episode]
) -> int | None:
    for count, episode in enumerate(stream, start=1):
        pupil.learn(episode, ["scene"])
        if count % _PAIRS_BETWEEN_PROBES == 0:
            right = share(each.exact for each in pupil.from_text(probes))
            if (right.value or 0) >= _RECOVERED_PERCENT:
                return count
    return None


def _probes(trial: Trial, episodes: Iterator[Episode]) -> list[Episode]:
    return trial.limited(islice(episodes, _PROBES))


def _says(episode: Episode, words: Iterable[str]) -> bool:
    return not set(words).isdisjoint(episode.text.split())


def _labels(trial: Trial) -> tuple[set[str], set[str]]:
    """The nouns and the colours. "orange" is both."""
    scenes = filter(None, (each.scene for each in trial.stream("tabletop-train")))
    seen = {pair for scene in scenes for each in scene.objects for pair in each.attributes.items()}
    nouns, colors = ({label for name, label in seen if name == kind} for kind in (TYPE, "color"))
    return nouns, colors


def _in_invented_words(trial: Trial, episodes: Iterable[Episode]) -> list[Episode]:
    labels = sorted(set.union(*_labels(trial)))
    words = dict(zip(labels, invented_words(trial.random("invented words"), labels), strict=False))
    return [reworded(each, words) for each in episodes]
