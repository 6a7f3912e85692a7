"""The default learner: a lexicon and an echo state network that teach each other."""

from collections.abc import Iterator, Sequence

from csl_ros.explanation import Explanation, WordReading
from csl_ros.frame import Frame
from csl_ros.interpretation import Interpretation
from csl_ros.learners.learner import Learner, Tokens, require_room
from csl_ros.lexicon import Lexicon, LexiconEntry
from csl_ros.lexicon.concept import NOTHING, Concept, Kind, concept, concepts_of, kind_of
from csl_ros.lexicon.definition import Definition, forget, has_phrase
from csl_ros.model_data import ModelData
from csl_ros.parsing.answer import decode_answer
from csl_ros.parsing.clause import SLOT_NAMES
from csl_ros.parsing.decoder import Decoding, decode
from csl_ros.parsing.model import Model
from csl_ros.parsing.status import interpret
from csl_ros.scene import TYPE, Scene, require_at_most
from csl_ros.settings import Settings
from csl_ros.support.limits import MAX_CONCEPTS
from csl_ros.text import Token, join_tokens
from csl_ros.training.change_evidence import ChangeEvidence
from csl_ros.training.evidence import Evidence
from csl_ros.training.frame_evidence import FrameEvidence
from csl_ros.training.inference import teach
from csl_ros.training.scene_evidence import SceneEvidence
from csl_ros.world.change import detect_change
from csl_ros.world.world import World


class JointLearner(Learner):
    def __init__(self, settings: Settings, stored: ModelData | None = None) -> None:
        self._settings = settings
        if stored is None:
            self._knowledge = Model.empty(settings)
        else:
            self._knowledge = Model.restore(stored.document, stored.arrays, settings)

    @property
    def words(self) -> Lexicon:
        return self._knowledge.reader.lexicon

    @property
    def vocabulary_size(self) -> int:
        return len(self.words.phrases)

    def check(self, scene: Scene | None, frame: Frame) -> None:
        wanted = concepts_of(frame) if frame or scene is None else _perceived(scene)
        require_room(self._knowledge.reader.columns, wanted)

    def learn(
        self, tokens: Tokens, scene: Scene | None, after: Scene | None, frame: Frame
    ) -> Frame:
        if frame:
            explained = self._learn_annotation(tokens, frame, scene)
        else:
            assert scene is not None
            explained = self._learn_by_watching(tokens, World(scene), after)
        for each in scene.objects if scene else ():
            self.words.note_attributes(each.attributes)
        self.words.limit_to(self._settings.max_words)
        return explained

    def _learn_annotation(self, tokens: Tokens, frame: Frame, scene: Scene | None) -> Frame:
        knowledge = self._knowledge
        knowledge.grammar.note_links(frame)
        lesson = teach(knowledge, tokens, FrameEvidence(frame, knowledge.grammar.habits))
        misread = lesson.unaided != frame or lesson.is_new
        knowledge.note_annotation(tokens, frame, misread=misread)
        knowledge.curve.note(right=not misread)
        if scene is not None:
            knowledge.grammar.note_hand(frame, holding=any(each.held for each in scene.objects))
        return lesson.frame

    def _learn_by_watching(self, tokens: Tokens, world: World, after: Scene | None) -> Frame:
        knowledge, habits = self._knowledge, self._knowledge.grammar.habits
        if after is not None and (change := detect_change(world, later := World(after))):
            frame = self._teach(tokens, ChangeEvidence(world, later, change, habits))
            knowledge.grammar.note_hand(frame, holding=bool(world.held))
            return frame
        # A command that nobody was seen to carry out describes nothing.
        if any(span.share_of(Kind.ACTION) > 0.5 for span in knowledge.reader.spans(tokens)):
            return Frame()
        return self._teach(tokens, SceneEvidence(world, habits))

    def _teach(self, tokens: Tokens, evidence: Evidence) -> Frame:
        frame, unaided, is_new = teach(self._knowledge, tokens, evidence)
        self._knowledge.curve.note(right=bool(frame) and unaided == frame and not is_new)
        return frame

    def define(self, definitions: Sequence[Definition]) -> None:
        reader = self._knowledge.reader
        meanings = dict.fromkeys(each.meaning for each in definitions if each.meaning != NOTHING)
        total = len(reader.columns.keys() | meanings)
        require_at_most(max(MAX_CONCEPTS, len(reader.columns)), total, "concepts in a model")
        words = {join_tokens(run) for each in definitions for run in each.entries}
        total = len(self.words.phrases.keys() | words)
        require_at_most(self._settings.max_words, total, "words and phrases (max_words)")
        for meaning in meanings:
            reader.add_concept(meaning)
        for each in definitions:
            each.add_to(self.words)

    def forget(self, tokens: tuple[Token, ...], meaning: Concept | None) -> bool:
        if not forget(self.words, tokens, meaning):
            return False
        corrections = self._knowledge.corrections
        for sentence in [each for each in corrections if has_phrase(each, tokens)]:
            del corrections[sentence]
        return True

    def curve(self) -> list[tuple[int, float]]:
        return self._knowledge.curve.points()

    def parse(self, text: str, tokens: Tokens, scene: Scene | None) -> Interpretation:
        return self._interpret(text, tokens, scene)[0]

    def explain(self, text: str, tokens: Tokens, scene: Scene | None) -> Explanation:
        interpretation, decoding = self._interpret(text, tokens, scene)
        activations = self._knowledge.reader.activations(tokens, concepts_of(interpretation.frame))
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
        decoding = decode_answer(self._knowledge, tokens, pending.frame, pending.unclear, world)
        return interpret(answer, decoding, self.words, world)

    def _interpret(
        self, text: str, tokens: Tokens, scene: Scene | None
    ) -> tuple[Interpretation, Decoding]:
        world = None if scene is None else World(scene)
        decoding = decode(self._knowledge, tokens, world)
        return interpret(text, decoding, self.words, world), decoding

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
        return ModelData(self._knowledge.to_json(), self._knowledge.reader.tagger.to_arrays())


def _perceived(scene: Scene) -> Iterator[Concept]:
    for each in scene.objects:
        for name, label in each.attributes.items():
            yield concept(Kind.TYPE if name == TYPE else Kind.ATTRIBUTE, label)
    yield from (concept(Kind.RELATION, label) for _, label, _ in scene.relations)
