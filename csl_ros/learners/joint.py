"""The default learner: a lexicon and an echo state network that teach each other."""

from collections.abc import Iterator, Sequence
from copy import copy

from csl_ros.context import Context
from csl_ros.explanation import Explanation, WordReading
from csl_ros.frame import Frame
from csl_ros.interpretation import Interpretation
from csl_ros.learners.learner import Learner, Tokens, require_room
from csl_ros.lesson_record import LessonRecord
from csl_ros.lexicon import Lexicon, LexiconEntry
from csl_ros.lexicon.concept import Concept, Kind, concept, concepts_of, kind_of
from csl_ros.lexicon.definition import Definition
from csl_ros.model_data import ModelData
from csl_ros.parsing.answer import decode_answer
from csl_ros.parsing.clause import SLOT_NAMES
from csl_ros.parsing.decoder import Decoding, decode
from csl_ros.parsing.gist import add_gist
from csl_ros.parsing.mixture import add_guesses
from csl_ros.parsing.model import Model
from csl_ros.parsing.registers import Registers
from csl_ros.parsing.status import interpret
from csl_ros.scene import TYPE, Scene
from csl_ros.settings import Settings
from csl_ros.text import Token, join_tokens
from csl_ros.training import editing
from csl_ros.training.change_evidence import ChangeEvidence
from csl_ros.training.exchange import Exchange
from csl_ros.training.forecasts import add_forecasts
from csl_ros.training.gathering import gather
from csl_ros.training.inference import infer
from csl_ros.training.log import LessonLog
from csl_ros.training.update import apply
from csl_ros.world.background import Background


class JointLearner(Learner):
    def __init__(self, settings: Settings, stored: ModelData | None = None) -> None:
        self._context, self._lessons = Context(), Exchange()
        if stored and "guesser" in stored.document:
            self._lessons = Exchange.from_json(stored.document["dialogue"])
        if stored is None:
            self.registers, self._log = Registers(Model.empty(settings)), LessonLog()
        elif "log" in stored.document or "talk" in stored.document:
            self.registers = Registers.restore(stored.document, stored.arrays, settings)
            self._log = LessonLog.from_json(stored.document["log"])
        else:  # format 1
            self.registers = Registers.of(Model.restore(stored.document, stored.arrays, settings))
            self._log = LessonLog(int(stored.document.get("pairs_learned", 0)))

    @property
    def words(self) -> Lexicon:
        """Those of commands or, in a model that has heard none, of talk."""
        lexicons = self.registers.lexicons
        return next((each for each in lexicons if each.phrases), lexicons[0])

    @property
    def vocabulary_size(self) -> int:
        return len(set().union(*(each.phrases for each in self.registers.lexicons)))

    def check(self, scene: Scene | None, frame: Frame) -> None:
        wanted = concepts_of(frame) if frame or scene is None else _perceived(scene)
        require_room(self.registers.commands.concepts, wanted)

    def learn(
        self, tokens: Tokens, scene: Scene | None, after: Scene | None, frame: Frame
    ) -> Frame:
        context = self._lessons.context
        register, evidence, seen, change = gather(
            self.registers, tokens, scene, after, frame, context
        )
        update = infer(register, tokens, evidence, scene)
        update.change = change
        if isinstance(evidence, ChangeEvidence):
            add_forecasts(update, register, evidence.shown)
        if self._lessons.dialogue:
            world = None if scene is None else register.world(scene, context)
            self._lessons.note(join_tokens(tokens), world, update)
        self._log.note(update, seen, register.lexicon)
        apply(self.registers, register, update)
        return update.explanation

    @property
    def background(self) -> Background:
        return self.registers.commands.background

    def within(self, context: Context) -> "JointLearner":
        view = copy(self)
        view._context = context
        return view

    def follow(self, dialogue: str) -> None:
        self._lessons.follow(dialogue)

    def define(self, definitions: Sequence[Definition]) -> None:
        editing.define(self.registers, definitions)

    def forget(self, tokens: tuple[Token, ...], meaning: Concept | None) -> bool:
        was_known = editing.forget(self.registers, tokens, meaning)
        if was_known and meaning is None:
            self._log.forget(tokens)
            self._lessons.forget(tokens)
        return was_known

    def is_name(self, text: str) -> bool:
        return any(each.is_name(text) for each in self.registers.lexicons)

    def curve(self) -> list[tuple[int, float]]:
        return self.registers.commands.curve.points()

    def lessons(self) -> list[LessonRecord]:
        return list(self._log.records)

    def parse(self, text: str, tokens: Tokens, scene: Scene | None) -> Interpretation:
        return _interpret(self.registers.reader_of(tokens), text, tokens, scene, self._context)[0]

    def explain(self, text: str, tokens: Tokens, scene: Scene | None) -> Explanation:
        model = self.registers.reader_of(tokens)
        interpretation, decoding = _interpret(model, text, tokens, scene, self._context)
        activations = model.scorer.activations(tokens, concepts_of(interpretation.frame))
        return Explanation(
            interpretation,
            tuple(_word_readings(decoding, model.lexicon)),
            tuple((each.frame, each.probability) for each in decoding.candidates),
            tuple(token.text for token in tokens),
            activations,
        )

    def complete(
        self, pending: Interpretation, answer: str, tokens: Tokens, scene: Scene
    ) -> Interpretation:
        assert pending.unclear is not None
        registers = self.registers
        model = registers.commands if pending.frame.actions else registers.reader_of(tokens)
        world = model.world(scene, self._context)
        decoding = decode_answer(model, tokens, pending.frame, pending.unclear, world)
        return interpret(answer, decoding, model)

    def lexicon(self) -> list[LexiconEntry]:
        return Lexicon.merged(self.registers.lexicons).entries()

    def snapshot(self) -> ModelData:
        document = self.registers.to_json() | {
            "log": self._log.to_json(),
            "dialogue": self._lessons.to_json(),
        }
        return ModelData(document, self.registers.to_arrays())


def _interpret(
    model: Model, text: str, tokens: Tokens, scene: Scene | None, context: Context
) -> tuple[Interpretation, Decoding]:
    world = None if scene is None else model.world(scene, context)
    decoding = decode(model, tokens, world)
    if model.is_talk and world:
        add_gist(model, decoding, world)
    elif world and world.objects:
        add_guesses(model, decoding, world)
    return interpret(text, decoding, model), decoding


def _word_readings(decoding: Decoding, lexicon: Lexicon) -> Iterator[WordReading]:
    at = 0
    while at < len(decoding.tokens):
        shares = (each for each in decoding.alignment if each.start == at)
        _, end, step, share = max(
            shares, key=lambda each: each.probability, default=(at, at + 1, None, 0.0)
        )
        meaning, role = (lexicon.display(step.concept), SLOT_NAMES[step.slot]) if step else ("", "")
        if step and kind_of(step.concept) is Kind.ACTION:
            role = "action"
        yield WordReading(join_tokens(decoding.tokens[at:end]), meaning, role, min(share, 1.0))
        at = end


def _perceived(scene: Scene) -> Iterator[Concept]:
    for each in scene.objects:
        for name, label in each.attributes.items():
            yield concept(Kind.TYPE if name == TYPE else Kind.ATTRIBUTE, label)
    yield from (concept(Kind.RELATION, label) for _, label, _ in scene.relations)
