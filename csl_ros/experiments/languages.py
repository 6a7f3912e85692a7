"""Measurements on generated lessons in one language."""

from dataclasses import dataclass
from itertools import islice

from csl_ros.datasets.lessons import generate_lessons
from csl_ros.episode import Episode
from csl_ros.experiments.figures import Figures, share
from csl_ros.experiments.tabletop import errors_from_text
from csl_ros.experiments.trial import Pupil, Trial

_LESSONS = 1000
_TESTS = 500


@dataclass(frozen=True)
class Course:
    language: str

    def lessons(self, trial: Trial) -> list[Episode]:
        return trial.limited(
            generate_lessons(_LESSONS, seed=2 * trial.seed, language=self.language)
        )

    def tests(self, trial: Trial) -> list[Episode]:
        heard = {each.text for each in self.lessons(trial)}
        fresh = generate_lessons(10 * _TESTS, seed=2 * trial.seed + 1, language=self.language)
        return trial.limited(islice((each for each in fresh if each.text not in heard), _TESTS))

    def frames(self, trial: Trial, pupil: Pupil) -> Figures:
        return errors_from_text(pupil, self.tests(trial))

    def frames_and_goals(self, trial: Trial, pupil: Pupil) -> Figures:
        outcomes = pupil.in_scenes(each for each in self.tests(trial) if each.after)
        goals = share(each.right_goal for each in outcomes)
        return self.frames(trial, pupil) | {"right goal": goals}
