"""The default learner: a lexicon and an echo state network that teach each other."""

from collections.abc import Iterator, Sequence

from csl_ros.explanation import Explanation, WordReading
from csl_ros.frame import Frame
from csl_ros.interpretation import Interpretation
from csl_ros.learners.learner import Learner, Tokens, require_room
from csl_ros.lexicon import Lexicon, LexiconEntry
from csl_ros.lexicon.concept import Concept, Kind, concept, concepts_of, kind_of
from csl_ros.lexicon.definition import Definition
from csl_ros.model_data import ModelData
from csl_ros.parsing.answer import decode_answer
from csl_ros.parsing.clause import SLOT_NAMES
from csl_ros.parsing.decoder import Decoding, decode
from csl_ros.parsing.model import Model
from csl_ros.parsing.status import interpret
from csl_ros.scene import TYPE, Scene
from csl_ros.settings import Settings
from csl_ros.text import Token, join_tokens
from csl_ros.training import editing
from csl_ros.training.gathering import gather
from csl_ros.training.inference import infer
from csl_ros.training.update import apply
from csl_ros.world.world import World


class JointLearner(Learner):
    def __init__(self, settings: Settings, stored: ModelData | None = None) -> None:
        if stored is None:
            self.model = Model.empty(settings)
        else:
            self.model = Model.restore(stored.document, stored.arrays, settings)

    @property
    def words(self) -> Lexicon:
        return self.model.lexicon

    @property
    def vocabulary_size(self) -> int:
        return len(self.words.phrases)

    def check(self, scene: Scene | None, frame: Frame) -> None:
        wanted = concepts_of(frame) if frame or scene is None else _perceived(scene)
        require_room(self.model.concepts, wanted)

    def learn(
        self, tokens: Tokens, scene: Scene | None, after: Scene | None, frame: Frame
    ) -> Frame:
        evidence = gather(self.model, tokens, scene, after, frame)
        update = infer(self.model, tokens, evidence, scene)
        apply(self.model, update)
        return update.explanation

    def define(self, definitions: Sequence[Definition]) -> None:
        editing.define(self.model, definitions)

    def forget(self, tokens: tuple[Token, ...], meaning: Concept | None) -> bool:
        return editing.forget(self.model, tokens, meaning)

    def is_name(self, text: str) -> bool:
        return self.words.is_name(text)

    def curve(self) -> list[tuple[int, float]]:
        return self.model.curve.points()

    def parse(self, text: str, tokens: Tokens, scene: Scene | None) -> Interpretation:
        return self._interpret(text, tokens, scene)[0]

    def explain(self, text: str, tokens: Tokens, scene: Scene | None) -> Explanation:
        interpretation, decoding = self._interpret(text, tokens, scene)
        activations = self.model.scorer.activations(tokens, concepts_of(interpretation.frame))
        return Explanation(
            interpretation,
            tuple(self._word_readings(decoding)),
            tuple((each.frame, each.probability) for each in decoding.candidates),
            tuple(token.text for token in tokens),
            activations,
        )

    def complete(
        self, pending: Interpretation, answer: str, tokens: Tokens, scene: Scene
    ) -> Interpretation:
        assert pending.unclear is not None
        world = World(scene)
        decoding = decode_answer(self.model, tokens, pending.frame, pending.unclear, world)
        return interpret(answer, decoding, self.model, world)

    def _interpret(
        self, text: str, tokens: Tokens, scene: Scene | None
    ) -> tuple[Interpretation, Decoding]:
        world = None if scene is None else World(scene)
        decoding = decode(self.model, tokens, world)
        return interpret(text, decoding, self.model, world), decoding

    def _word_readings(self, decoding: Decoding) -> Iterator[WordReading]:
        at, display = 0, self.words.display
        while at < len(decoding.tokens):
            shares = (each for each in decoding.alignment if each.start == at)
            _, end, step, share = max(
                shares, key=lambda each: each.probability, default=(at, at + 1, None, 0.0)
            )
            meaning, role = (display(step.concept), SLOT_NAMES[step.slot]) if step else ("", "")
            if step and kind_of(step.concept) is Kind.ACTION:
                role = "action"
            yield WordReading(join_tokens(decoding.tokens[at:end]), meaning, role, min(share, 1.0))
            at = end

    def lexicon(self) -> list[LexiconEntry]:
        return self.words.entries()

    def snapshot(self) -> ModelData:
        return ModelData(self.model.to_json(), self.model.tagger.to_arrays())


def _perceived(scene: Scene) -> Iterator[Concept]:
    for each in scene.objects:
        for name, label in each.attributes.items():
            yield concept(Kind.TYPE if name == TYPE else Kind.ATTRIBUTE, label)
    yield from (concept(Kind.RELATION, label) for _, label, _ in scene.relations)
