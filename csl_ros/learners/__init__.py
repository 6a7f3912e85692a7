"""The learners that a `Grounder` can be given: the package's own, and the two published ones."""

from csl_ros.learners.joint import JointLearner
from csl_ros.learners.learner import Learner
from csl_ros.learners.oota.learner import SentenceLearner
from csl_ros.learners.sadeghi.learner import NameLearner
from csl_ros.settings import CONTINUAL, DEFAULT, FINAL, SADEGHI

BY_NAME: dict[str, type[Learner]] = {
    DEFAULT: JointLearner,
    FINAL: SentenceLearner,
    CONTINUAL: SentenceLearner,
    SADEGHI: NameLearner,
}

__all__ = ["BY_NAME", "JointLearner", "Learner", "NameLearner", "SentenceLearner"]
