"""How the reading and the guess would have answered a demonstration, had they been asked."""

from csl_ros.parsing.decoder import decode
from csl_ros.parsing.guessing import Guessing
from csl_ros.parsing.model import Model
from csl_ros.training.guess_training import correction
from csl_ros.training.shown import Shown
from csl_ros.training.update import Update


def add_forecasts(update: Update, model: Model, shown: Shown) -> None:
    known = None if model.kinship else update.encoded  # a new word may borrow senses
    encoded = known or model.scorer.encode(update.tokens, guess=True)
    decoding = decode(model, encoded, shown.world, shown.ground)
    update.read_chance = sum(
        each.probability * shown.share_of(each.grounding)
        for each in decoding.candidates
        if each.grounding and each.execution
    )
    update.correction = correction(Guessing(model, encoded, shown.world), shown.change)
    # Where the guess has its say, the answer is both of theirs. It shows what may be passed over.
    if say := model.guesser.say(model.constants.guess):
        chance = say * update.correction.chance + (1 - say) * update.read_chance
        update.was_read |= chance >= model.constants.status.least_confidence
