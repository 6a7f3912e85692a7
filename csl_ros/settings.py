"""The learner's settings. They are fixed when a model is created, and stored with it."""

from dataclasses import dataclass

from csl_ros.errors import InputError
from csl_ros.notation import DEFAULT_ACTION_LABELS

MIN_UNITS = 10
MAX_UNITS = 2000
MAX_SEED = 2**31 - 1


@dataclass(frozen=True, kw_only=True)
class Settings:
    units: int = 500
    """Size of each of the two reservoirs. Time and memory grow with its square."""

    seed: int = 0
    """Seeds the reservoirs and the word vectors."""

    action_labels: tuple[str, ...] = DEFAULT_ACTION_LABELS
    """The one-argument predicates that notation reads as actions rather than attributes."""

    without: tuple[str, ...] = ()
    """Parts to leave out, `esn` or `lexicon`, in order to measure what they add."""

    def __post_init__(self) -> None:
        if not MIN_UNITS <= self.units <= MAX_UNITS:
            raise InputError(f"units must be from {MIN_UNITS} to {MAX_UNITS}, not {self.units}")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"seed must be from 0 to {MAX_SEED}, not {self.seed}")
        if unknown := set(self.without) - {"esn", "lexicon"}:
            raise InputError(f"only esn and lexicon can be left out, not {min(unknown)}")
        object.__setattr__(self, "without", tuple(self.without))
        object.__setattr__(self, "action_labels", tuple(self.action_labels))
