"""The learner behind the node and the command. It imports nothing from ROS."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from csl_ros import storage
from csl_ros.errors import InputError, ModelError
from csl_ros.explanation import Explanation, WordReading
from csl_ros.frame import Frame
from csl_ros.grounding.annotation import Annotation
from csl_ros.grounding.answer import decode_answer
from csl_ros.grounding.change import detect_change
from csl_ros.grounding.clause import SLOT_NAMES
from csl_ros.grounding.decoder import Decoding, decode
from csl_ros.grounding.demonstration import Demonstration
from csl_ros.grounding.description import Description
from csl_ros.grounding.knowledge import Knowledge
from csl_ros.grounding.teacher import teach
from csl_ros.grounding.verdict import interpret
from csl_ros.grounding.world import World
from csl_ros.interpretation import Interpretation
from csl_ros.lexicon import LexiconEntry
from csl_ros.lexicon.concept import Kind
from csl_ros.notation import parse_frame
from csl_ros.scene import Scene
from csl_ros.settings import Settings
from csl_ros.text import Token, join_tokens, tokenize

MAX_CHARACTERS = 4000
MAX_TOKENS = 300


class Grounder:
    """Learns a language from utterances and whatever came with them, one pair at a time.

    It takes new words and concepts at any moment, is usable after every pair, and keeps no
    history. It is not thread-safe.

    >>> from csl_ros.notation import format_frame
    >>> grounder = Grounder(Settings(units=50))
    >>> for colour, noun in [("red", "cup"), ("blue", "cup"), ("red", "box")] * 5:
    ...     meaning = f"take({noun}_1); {colour}({noun}_1)"
    ...     _ = grounder.learn(f"grab a {colour} {noun}", frame=meaning)
    >>> format_frame(grounder.parse("grab a blue box").frame)
    'take(box_1); blue(box_1)'
    """

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.pairs_learned = 0
        self._knowledge = Knowledge.empty(self.settings)

    @property
    def vocabulary_size(self) -> int:
        return len(self._knowledge.reader.lexicon.phrases)

    def learn(
        self,
        text: str,
        *,
        scene: Scene | None = None,
        after: Scene | None = None,
        frame: Frame | str | None = None,
    ) -> Frame:
        """Learn from an annotation, a demonstration (`scene`, `after`) or a description (`scene`).

        Returns the frame that best explains the pair, which is empty if nothing does.
        Bad input raises `InputError` before anything changes.
        """
        tokens = _tokens(text)
        if isinstance(frame, str):
            frame = parse_frame(frame, self.settings.action_labels)
        if after is not None and scene is None:
            raise InputError("an 'after' scene needs the scene before it")
        if not tokens:
            return Frame()
        if frame:
            explained = self._learn_annotation(tokens, frame, scene)
        elif scene is not None and scene.objects:
            explained = self._learn_by_watching(tokens, World(scene), after)
        else:
            return Frame()
        for each in scene.objects if scene else ():
            self._knowledge.reader.lexicon.note_attributes(each.attributes)
        self.pairs_learned += 1
        return explained

    def _learn_annotation(self, tokens: list[Token], frame: Frame, scene: Scene | None) -> Frame:
        knowledge = self._knowledge
        knowledge.grammar.note_links(frame)
        lesson = teach(knowledge, tokens, Annotation(frame, knowledge.grammar.habits))
        knowledge.note_annotation(tokens, frame, misread=lesson.unaided != frame or lesson.is_new)
        if scene is not None:
            knowledge.grammar.note_hand(frame, holding=any(each.held for each in scene.objects))
        return lesson.frame

    def _learn_by_watching(self, tokens: list[Token], world: World, after: Scene | None) -> Frame:
        knowledge, habits = self._knowledge, self._knowledge.grammar.habits
        if after is not None and (change := detect_change(world, later := World(after))):
            frame = teach(knowledge, tokens, Demonstration(world, later, change, habits)).frame
            knowledge.grammar.note_hand(frame, holding=bool(world.held))
            return frame
        # A command that nobody was seen to carry out describes nothing.
        if any(span.share_of(Kind.ACTION) > 0.5 for span in knowledge.reader.spans(tokens)):
            return Frame()
        return teach(knowledge, tokens, Description(world, habits)).frame

    def parse(self, text: str, scene: Scene | None = None) -> Interpretation:
        """The best frame, what it names in the scene, and whether it is safe to act on."""
        return self._interpret(text, scene)[0]

    def explain(self, text: str, scene: Scene | None = None) -> Explanation:
        """`parse`, with what each word contributed and the frames that lost."""
        interpretation, decoding = self._interpret(text, scene)
        alternatives = tuple((each.frame, each.probability) for each in decoding.candidates)
        return Explanation(interpretation, tuple(self._word_readings(decoding)), alternatives)

    def complete(self, pending: Interpretation, answer: str, scene: Scene) -> Interpretation:
        """The pending command, with the answer read as more words about its unclear entity.

        The frame is empty if the answer cannot be read in that way.
        """
        if pending.unclear is None:
            raise InputError("the command has no unclear entity to complete")
        world, tokens = World(scene), _tokens(answer)
        decoding = decode_answer(self._knowledge, tokens, pending.frame, pending.unclear, world)
        return interpret(answer, decoding, self._knowledge.reader.lexicon, world)

    def _interpret(self, text: str, scene: Scene | None) -> tuple[Interpretation, Decoding]:
        world = None if scene is None else World(scene)
        decoding = decode(self._knowledge, _tokens(text), world)
        return interpret(text, decoding, self._knowledge.reader.lexicon, world), decoding

    def _word_readings(self, decoding: Decoding) -> Iterator[WordReading]:
        at, display = 0, self._knowledge.reader.lexicon.display
        while at < len(decoding.tokens):
            shares = (each for each in decoding.alignment if each.start == at)
            _, end, step, share = max(
                shares, key=lambda each: each.probability, default=(at, at + 1, None, 0.0)
            )
            meaning, role = (display(step.concept), SLOT_NAMES[step.slot]) if step else ("", "")
            yield WordReading(join_tokens(decoding.tokens[at:end]), meaning, role, min(share, 1.0))
            at = end

    def lexicon(self) -> list[LexiconEntry]:
        """Every candidate pair of a word and a concept, strongest first."""
        return self._knowledge.reader.lexicon.entries()

    def snapshot(self) -> storage.ModelData:
        """An independent copy of the model, which another thread may write."""
        header = {"settings": asdict(self.settings), "pairs_learned": self.pairs_learned}
        arrays = self._knowledge.reader.tagger.to_arrays()
        return storage.ModelData(header | self._knowledge.to_json(), arrays)

    def save(self, directory: Path | str) -> None:
        storage.write_model(Path(directory), self.snapshot())

    @classmethod
    def load(cls, directory: Path | str) -> "Grounder":
        """Raises `ModelError` if the model is missing, damaged or from a newer release."""
        data = storage.read_model(Path(directory))
        grounder = cls.__new__(cls)
        try:
            grounder.settings = settings = Settings(**data.document["settings"])
            grounder.pairs_learned = int(data.document["pairs_learned"])
            grounder._knowledge = Knowledge.restore(data.document, data.arrays, settings)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise ModelError(f"the model in {directory} is damaged: {error!r}") from error
        return grounder

    @classmethod
    def open(cls, directory: Path | str, settings: Settings | None = None) -> "Grounder":
        """The model in a folder, or a new one with `settings` if there is none."""
        return cls.load(directory) if storage.has_model(Path(directory)) else cls(settings)


def _tokens(text: str) -> list[Token]:
    if not text.strip():
        raise InputError("the utterance is empty")
    if len(text) > MAX_CHARACTERS or len(tokens := tokenize(text)) > MAX_TOKENS:
        raise InputError(
            f"the utterance is longer than {MAX_CHARACTERS} characters or {MAX_TOKENS} words"
        )
    return tokens
