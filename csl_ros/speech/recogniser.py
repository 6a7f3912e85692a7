"""One utterance to text, with the help of the words that the robot knows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from csl_ros.speech.revision import revise
from csl_ros.speech.sound import Samples
from csl_ros.speech.transcript import Transcript
from csl_ros.text import tokenize


@dataclass(frozen=True, kw_only=True)
class RecogniserSettings:
    model: str = "openai/whisper-base"
    language: str = "en"
    device: str = "cpu"
    threads: int = 1
    quantize: bool = True
    window: int = 10
    min_confidence: float = 0.2


class Recogniser:
    """`forbids` says whether a text has a stop word or a negation, which is never revised away."""

    def __init__(self, settings: RecogniserSettings, forbids: Callable[[str], bool]) -> None:
        from csl_ros.speech.whisper import FULL_WINDOW, Whisper  # torch takes seconds to import

        self._whisper = Whisper(
            settings.model,
            language=settings.language,
            device=settings.device,
            threads=settings.threads,
            quantize=settings.quantize,
        )
        self._windows = sorted({settings.window, FULL_WINDOW})
        self._min_confidence = settings.min_confidence
        self._forbids = forbids

    def transcribe(
        self, samples: Samples, words: Sequence[str] = (), names: Sequence[str] = ()
    ) -> Transcript:
        """Empty unless it is believable. `words` are those that it knows, the most important first.

        They are the prompt, unless some are given as the likely `names`: a short one helps more.
        """
        for window in self._windows:
            encoded = self._whisper.encode(samples, window)
            heard = self._whisper.read(encoded)
            if self._forbids(heard.text):
                return heard
            if not heard.looped:
                break
        if heard.looped or not tokenize(heard.text):
            return Transcript()
        known = {token.text for word in words for token in tokenize(word)}
        if known and any(token.text not in known for token in tokenize(heard.text)):
            prompted = self._whisper.read(
                encoded, ", ".join(names) + "." if names else " ".join(words)
            )
            if not prompted.looped:
                heard = revise(heard, prompted, known)
        return heard if heard.confidence >= self._min_confidence else Transcript()
