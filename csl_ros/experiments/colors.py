"""Colors in Context: a speaker names one of three patches, which have only their `rgb`."""

from csl_ros.episode import Episode
from csl_ros.experiments.figures import Figures, share
from csl_ros.experiments.trial import Pupil, Trial


def lessons(trial: Trial) -> list[Episode]:
    return trial.lessons(trial.stream("colors-train"))


def referents(trial: Trial, pupil: Pupil) -> Figures:
    def is_right(test: Episode) -> bool:
        meaning = pupil.parse(test.text, test.scene)
        return any(meaning.referents.get(x) == test.meant for x in meaning.frame.entities[:1])

    return {"right patch": share(map(is_right, trial.episodes("colors-dev")))}
