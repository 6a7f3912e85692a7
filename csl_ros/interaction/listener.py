"""The grounder as people meet it: with a language's stop, negation and filler words."""

import re
from dataclasses import replace

from csl_ros.context import Context
from csl_ros.episode import Episode
from csl_ros.explanation import Explanation
from csl_ros.frame import Frame
from csl_ros.grounder import Grounder
from csl_ros.interaction.phrasebook import Phrasebook, Phrases
from csl_ros.interpretation import Interpretation, Reason, Status
from csl_ros.lexicon.concept import Kind, concept
from csl_ros.lexicon.lexicon import phrases_in
from csl_ros.scene import Scene
from csl_ros.support.limits import MAX_CHARACTERS
from csl_ros.text import Token, join_tokens, tokenize

_ACTION = concept(Kind.ACTION, "")
# Low, because the words of a phrasal verb share its action between them.
_VERB_STRENGTH = 0.25
_COMMA = re.compile("[,，、]")


class Listener:
    """Applies a phrasebook, English by default, around a grounder. It keeps no state of its own."""

    def __init__(self, grounder: Grounder, phrasebook: Phrasebook | None = None) -> None:
        self.grounder = grounder
        self.phrasebook = phrasebook or Phrasebook.load()

    def parse(
        self, text: str, scene: Scene | None = None, context: Context | None = None
    ) -> Interpretation:
        words = self._without_fillers(text)
        meaning = None if words is None else self.grounder.parse(words, scene, context)
        return self._reply(text, meaning)

    def explain(
        self, text: str, scene: Scene | None = None, context: Context | None = None
    ) -> Explanation:
        if (words := self._without_fillers(text)) is None:
            return Explanation(self._reply(text, None), (), ())
        found = self.grounder.explain(words, scene, context)
        return replace(found, interpretation=self._reply(text, found.interpretation))

    def complete(
        self, pending: Interpretation, answer: str, scene: Scene, context: Context | None = None
    ) -> Interpretation:
        """The pending command with its answer. The frame is empty if it is no answer."""
        words = self._without_fillers(answer)
        meaning = None if words is None else self.grounder.complete(pending, words, scene, context)
        return self._reply(answer, meaning)

    def learn(
        self,
        text: str,
        *,
        scene: Scene | None = None,
        after: Scene | None = None,
        frame: Frame | str | None = None,
        dialogue: str = "",
    ) -> Frame:
        """As `Grounder.learn`."""
        if (words := self._to_learn(text, scene, frame)) is None:
            return Frame()
        return self.grounder.learn(words, scene=scene, after=after, frame=frame, dialogue=dialogue)

    def learn_episode(self, lesson: Episode) -> Frame:
        pair = self.pair_of(lesson)
        return Frame() if pair is None else self.grounder.learn_episode(pair)

    def pair_of(self, lesson: Episode) -> Episode | None:
        """What `learn` would give the grounder."""
        words = self._to_learn(lesson.text, lesson.scene, lesson.frame)
        return None if words is None else replace(lesson, text=words)

    def _to_learn(self, text: str, scene: Scene | None, frame: Frame | str | None) -> str | None:
        """No scene shows what a negation or a stop means; a frame can."""
        words = self._without_fillers(text)
        return None if scene is not None and not frame and self.forbids(text) else words

    def is_stop(self, text: str) -> bool:
        """Whether it has a stop word that is no part of a known name. Any thread may ask."""
        return self._has_outside_names(self.phrasebook.stop, tokenize(text))

    def forbids(self, text: str) -> bool:
        """The same for a stop word or a negation."""
        tokens, book = tokenize(text), self.phrasebook
        return any(self._has_outside_names(each, tokens) for each in (book.stop, book.negation))

    def _has_outside_names(self, phrases: Phrases, tokens: list[Token]) -> bool:
        if not (places := phrases.places_in(tokens)):
            return False
        is_name = self.grounder.learner.is_name
        names = [(start, end) for start, end, text in phrases_in(tokens) if is_name(text)]
        return not all(
            any(name[0] <= start and end <= name[1] and name != (start, end) for name in names)
            for start, end in places
        )

    def names_an_action(self, text: str) -> bool:
        """A model that has heard only commands reads an action into a bare noun phrase too."""
        said = tokenize(self._without_fillers(text) or "")
        verbs = Phrases(
            entry.word
            for entry in self.grounder.lexicon()
            if entry.strength >= _VERB_STRENGTH and entry.concept.startswith(_ACTION)
        )
        return verbs.occur_in(said)

    def is_only_fillers(self, text: str) -> bool:
        return self._without_fillers(text) is None

    def _without_fillers(self, text: str) -> str | None:
        """None if nothing else was said."""
        if len(text) > MAX_CHARACTERS:
            return text  # for the grounder to refuse
        tokens = tokenize(text)
        kept = self._unaddressed(self.phrasebook.fillers.removed_from(tokens), text)
        return text if kept == tokens else join_tokens(kept) or None

    def _unaddressed(self, tokens: list[Token], text: str) -> list[Token]:
        """Without the robot's name, at the start or after a last comma. Elsewhere it is meant."""
        names = self.phrasebook.names
        last = self.phrasebook.fillers.removed_from(tokenize(_COMMA.split(text)[-1]))
        if (0, len(last)) in names.places_in(last):
            tokens = tokens[: -len(last)]
        return tokens[dict(names.places_in(tokens)).get(0, 0) :]

    def mistrusted(
        self, meaning: Interpretation, reason: Reason = Reason.MISHEARD
    ) -> Interpretation:
        """For words that may have been misheard: never `ok`, and it asks to hear them again."""
        status = Status.NOT_UNDERSTOOD
        return Interpretation(
            text=meaning.text,
            frame=meaning.frame,
            status=status,
            confidence=0.0,
            referents=meaning.referents,
            question=self.phrasebook.question(status, "", reason),
            reason=reason,
        )

    def _reply(self, text: str, meaning: Interpretation | None) -> Interpretation:
        meaning = meaning or Interpretation.empty(text)
        if not self.forbids(text):
            return replace(meaning, text=text, question=self._question(meaning))
        # With no goal and nothing unclear, no answer can turn it into a command either.
        return Interpretation(
            text=text,
            frame=meaning.frame,
            status=Status.UNKNOWN_WORDS if meaning.unknown_words else Status.NOT_UNDERSTOOD,
            confidence=0.0,
            unknown_words=meaning.unknown_words,
            reason=Reason.FORBIDDEN,
            referents=meaning.referents,
        )

    def _question(self, meaning: Interpretation) -> str:
        if meaning.status in (Status.OK, Status.UNKNOWN_WORDS, Status.NOT_UNDERSTOOD):
            return self.phrasebook.question(
                meaning.status, ", ".join(meaning.unknown_words), meaning.reason
            )
        if meaning.unclear is None:  # there is no scene, which the speaker cannot mend
            return ""
        words = meaning.unclear_words or meaning.unclear.type
        return self.phrasebook.question(meaning.status, words, meaning.reason)
