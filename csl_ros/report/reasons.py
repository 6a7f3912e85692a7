"""Why an utterance got its frame and its status, in sentences."""

from collections.abc import Iterator

from csl_ros.explanation import Explanation
from csl_ros.interpretation import Goal, Interpretation, Status
from csl_ros.notation import format_entity, format_frame

_WORTH_NAMING = 0.05


def reasons(found: Explanation, *, has_scene: bool, is_forbidden: bool) -> list[str]:
    meaning = found.interpretation
    if is_forbidden:
        return ["It has a stop word or a negation, so it is never acted on."]
    status = _status(meaning, has_scene=has_scene)
    return [status, *_referents(meaning), *_rivals(found)]


def describe_goal(goal: Goal | None) -> str:
    if goal is None:
        return "none"
    if goal.position is None:
        return f"{goal.object} held"
    return f"{goal.object} to ({', '.join(f'{round(each, 3) + 0:g}' for each in goal.position)})"


def _status(meaning: Interpretation, *, has_scene: bool) -> str:
    unclear = format_entity(meaning.unclear) if meaning.unclear else "an entity"
    match meaning.status:
        case Status.UNKNOWN_WORDS:
            words = ", ".join(f'"{each}"' for each in meaning.unknown_words)
            return f"Nothing that was learned accounts for {words}."
        case Status.NO_REFERENT if not has_scene:
            return "A command needs a scene, and there was none."
        case Status.NO_REFERENT:
            return f"Nothing in the scene fits {unclear}, or what fits is covered or out of reach."
        case Status.AMBIGUOUS:
            return f"Several things fit {unclear} equally well."
        case Status.NOT_UNDERSTOOD if not meaning.frame:
            return "The words make no well-formed frame."
        case Status.NOT_UNDERSTOOD:
            return (
                "The frame is only a guess: others fit too, the order of the words is unusual, "
                "or no word gave its action."
            )
    return "Every word is accounted for, and the model is sure enough of the outcome."


def _referents(meaning: Interpretation) -> Iterator[str]:
    for entity, ids in meaning.referents.items():
        if ids:
            yield f"{format_entity(entity)} fits {', '.join(ids)}."
    if meaning.goal:
        yield f"The goal is {describe_goal(meaning.goal)}."


def _rivals(found: Explanation) -> Iterator[str]:
    for frame, probability in found.alternatives[1:2]:
        if probability > _WORTH_NAMING:
            yield f"The next reading, at {probability:.0%}, is {format_frame(frame) or 'none'}."
