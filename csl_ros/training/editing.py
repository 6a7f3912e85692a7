"""Changes that a person makes to the model by hand."""

from collections.abc import Sequence

from csl_ros.lexicon import definition
from csl_ros.lexicon.concept import NOTHING, Concept
from csl_ros.parsing.model import Model
from csl_ros.scene import require_at_most
from csl_ros.support.limits import MAX_CONCEPTS
from csl_ros.text import Token, join_tokens


def define(model: Model, definitions: Sequence[definition.Definition]) -> None:
    """All are taken, or none."""
    meanings = dict.fromkeys(each.meaning for each in definitions if each.meaning != NOTHING)
    total = len(model.concepts.keys() | meanings)
    require_at_most(max(MAX_CONCEPTS, len(model.concepts)), total, "concepts in a model")
    words = {join_tokens(run) for each in definitions for run in each.entries}
    total = len(model.lexicon.phrases.keys() | words)
    require_at_most(model.settings.max_words, total, "words and phrases (max_words)")
    for meaning in meanings:
        model.concepts.setdefault(meaning, len(model.concepts))
    for each in definitions:
        each.add_to(model.lexicon)


def forget(model: Model, tokens: tuple[Token, ...], meaning: Concept | None) -> bool:
    """False if the model did not know it."""
    if not definition.forget(model.lexicon, tokens, meaning):
        return False
    for sentence in [each for each in model.corrections if definition.has_phrase(each, tokens)]:
        del model.corrections[sentence]
    return True
