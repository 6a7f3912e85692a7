"""Streams of descriptions in invented words, each among other objects, and some misperceived."""

from random import Random

from csl_ros.datasets import juven
from csl_ros.datasets.mentions import Mention, Pair
from csl_ros.episode import Episode
from csl_ros.experiments.alterations import invented_words, reworded
from csl_ros.experiments.figures import Figures
from csl_ros.experiments.tabletop import errors_from_text
from csl_ros.experiments.trial import Pupil, Trial

_LESSONS, _TESTS = 1000, 500
_IN_VIEW = (4, 5)
_MISPERCEIVED = 0.05


def descriptions(trial: Trial) -> list[Episode]:
    return _streams(trial)[0]


def frames(trial: Trial, pupil: Pupil) -> Figures:
    return errors_from_text(pupil, _streams(trial)[1])


def _streams(trial: Trial) -> list[list[Episode]]:
    """Lessons and tests, which share no sentence. Each seed has its own words."""
    random = trial.random("clutter")
    sets = juven.generate(len(juven.OBJECTS), (_LESSONS, _TESTS), trial.seed)
    said = sorted({word for pairs in sets for pair in pairs for word in pair.text.split()})
    words = dict(zip(said, invented_words(random), strict=False))
    return [
        [reworded(_cluttered(pair, random).episode(), words) for pair in trial.limited(pairs)]
        for pairs in sets
    ]


def _cluttered(pair: Pair, random: Random) -> Pair:
    """Each label of each object may be replaced by one drawn at random."""
    labels = juven.vocabulary(len(juven.OBJECTS))
    others = [Mention()] * (random.choice(_IN_VIEW) - len(pair.said))
    unsure = (
        Mention(*("" if random.random() < _MISPERCEIVED else label for label in each))
        for each in (*pair.said, *others)
    )
    return pair._replace(seen=tuple(labels.filled(each, random) for each in unsure))
