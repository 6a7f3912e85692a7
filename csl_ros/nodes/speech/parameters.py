"""The speech node's parameters."""

from collections.abc import Sequence
from dataclasses import dataclass

from csl_ros.nodes.common.parameters import parameter
from csl_ros.speech.recogniser import RecogniserSettings

AUDIO = "csl_ros/msg/Audio"
AUDIO_STAMPED = "audio_common_msgs/msg/AudioStamped"
AUDIO_DATA_STAMPED = "audio_common_msgs/msg/AudioDataStamped"

_DEFAULT = RecogniserSettings()


@dataclass(frozen=True)
class SpeechParameters:
    source: str = parameter(
        "topic", "Where the sound comes from.", choices=("topic", "microphone", "file")
    )
    message_type: str = parameter(
        AUDIO, "The type of `csl/audio`.", choices=(AUDIO, AUDIO_STAMPED, AUDIO_DATA_STAMPED)
    )
    reliable: bool = parameter(
        False, "Take `csl/audio` reliably. That loses no sound, but needs a reliable publisher."
    )
    microphone: str = parameter("", "Part of the microphone's name. Empty: the default one.")
    file: str = parameter("", "The WAV or FLAC file to play when `source` is `file`.")
    speaker: str = parameter("", "The `speaker` of each utterance.")
    vad_threshold: float = parameter(
        0.5, "The probability of speech at which an utterance starts.", within=(0.05, 0.99)
    )
    pause: float = parameter(0.6, "Seconds of quiet that end an utterance.", within=(0.1, 5.0))
    stream_timeout: float = parameter(
        1.0,
        "Seconds without sound that end an utterance. Keep it above the time between messages.",
        within=(0.1, 60.0),
    )
    model: str = parameter(_DEFAULT.model, "A Whisper model: its Hugging Face name, or a folder.")
    language: str = parameter(_DEFAULT.language, "Whisper's code for the spoken language.")
    phrasebook: str = parameter(
        "",
        "The language file whose stop and negation words are protected, as a code or a path. "
        "Empty: the supplied one for `language`, if there is one.",
    )
    device: str = parameter(_DEFAULT.device, "The torch device, such as `cpu` or `cuda`.")
    threads: int = parameter(_DEFAULT.threads, "Whisper's CPU threads.", within=(1, 64))
    quantize: bool = parameter(_DEFAULT.quantize, "On the CPU, use 8-bit weights.")
    window: int = parameter(
        _DEFAULT.window,
        "Seconds that short speech is padded to. Whisper was trained on 30; less is faster.",
        within=(5, 30),
    )
    min_confidence: float = parameter(
        _DEFAULT.min_confidence, "A less confident transcript is discarded.", within=(0.0, 1.0)
    )
    use_lexicon: bool = parameter(True, "Prompt Whisper with the words of `csl/lexicon`.")
    words: Sequence[str] = parameter(("",), "More words or phrases to prompt Whisper with.")
    queue_size: int = parameter(
        4, "Utterances that may wait for Whisper. One more drops the oldest.", within=(1, 1000)
    )
