"""The learner behind the node and the command. It imports nothing from ROS."""

from dataclasses import asdict
from pathlib import Path

from csl_ros import learners, storage
from csl_ros.errors import InputError, ModelError
from csl_ros.explanation import Explanation
from csl_ros.frame import Frame
from csl_ros.interpretation import Interpretation
from csl_ros.lexicon import LexiconEntry
from csl_ros.notation import parse_frame
from csl_ros.scene import Scene
from csl_ros.settings import Settings
from csl_ros.text import Token, tokenize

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
        self.learner = learners.BY_NAME[self.settings.learner](self.settings)

    @property
    def vocabulary_size(self) -> int:
        return self.learner.vocabulary_size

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
        if not tokens or not (frame or (scene and scene.objects)):
            return Frame()
        explained = self.learner.learn(tokens, scene, after, frame or Frame())
        self.pairs_learned += 1
        return explained

    def parse(self, text: str, scene: Scene | None = None) -> Interpretation:
        """The best frame, what it names in the scene, and whether it is safe to act on."""
        return self.learner.parse(text, _tokens(text), scene)

    def explain(self, text: str, scene: Scene | None = None) -> Explanation:
        """`parse`, with what each word contributed and the frames that lost."""
        return self.learner.explain(text, _tokens(text), scene)

    def complete(self, pending: Interpretation, answer: str, scene: Scene) -> Interpretation:
        """The pending command, with the answer read as more words about its unclear entity.

        The frame is empty if the answer cannot be read in that way.
        """
        if pending.unclear is None:
            raise InputError("the command has no unclear entity to complete")
        return self.learner.complete(pending, answer, _tokens(answer), scene)

    def lexicon(self) -> list[LexiconEntry]:
        """Every candidate pair of a word and a concept, strongest first."""
        return self.learner.lexicon()

    def snapshot(self) -> storage.ModelData:
        """An independent copy of the model, which another thread may write."""
        header = {"settings": asdict(self.settings), "pairs_learned": self.pairs_learned}
        learned = self.learner.snapshot()
        return storage.ModelData(header | learned.document, learned.arrays)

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
            grounder.learner = learners.BY_NAME[settings.learner](settings, data)
        except (KeyError, IndexError, TypeError, ValueError, AttributeError) as error:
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
