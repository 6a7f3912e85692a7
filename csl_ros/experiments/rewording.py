"""Whether a frame stays the same when its command is typed or spoken a little differently."""

from collections.abc import Callable

from csl_ros.experiments.figures import Figures, share
from csl_ros.experiments.trial import Pupil, Trial

_TYPED: tuple[Callable[[str], str], ...] = (
    str.upper,
    str.title,
    lambda text: " \t".join(["", *text.split(), "\u00a0"]),
    lambda text: f"“{text}”",
    lambda text: text.rstrip(". ") + "?!",
)
# The first are in the English list of fillers. The others are in no list, and in no command.
_LISTED = ("um", "uh", "could you please", "would you kindly", "thanks")
_UNLISTED = ("well", "okay", "hey buddy", "quickly", "actually")


def unchanged_frames(trial: Trial, pupil: Pupil) -> Figures:
    """Each command takes one change of each kind. Words are added at a random place."""
    random, dev = trial.random("rewording"), trial.episodes("robot-dev")
    frames = [pupil.parse(each.text, each.scene).frame for each in dev]

    def adding(phrases: tuple[str, ...]) -> Callable[[str], str]:
        def add(text: str) -> str:
            words = text.split()
            words.insert(random.randint(0, len(words)), random.choice(phrases))
            return " ".join(words)

        return add

    def retyped(text: str) -> str:
        change = random.choice(_TYPED)
        return change(text)

    changes = {
        "typed otherwise": retyped,
        "with a filler": adding(_LISTED),
        "with an unlisted word": adding(_UNLISTED),
    }
    return {
        name: share(
            pupil.parse(change(each.text), each.scene).frame == frame
            for each, frame in zip(dev, frames, strict=True)
        )
        for name, change in changes.items()
    }
