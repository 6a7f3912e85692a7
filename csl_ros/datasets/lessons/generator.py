"""Draws tables, and has something said about each."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from random import Random

from csl_ros.datasets.lessons.meaning import frame_of
from csl_ros.datasets.lessons.speaker import NothingToSayError, Speaker
from csl_ros.datasets.lessons.tabletop import MAX_OBJECTS, Block, Kit, random_blocks, scene_of
from csl_ros.datasets.lessons.wording import Language
from csl_ros.episode import Episode
from csl_ros.errors import InputError

DESCRIPTION = "description"
KINDS = (DESCRIPTION, "command")
COMMANDS = ("take", "move", "take_and_drop")
_USUAL_OBJECTS = (4, 8)


def generate_lessons(
    count: int,
    *,
    seed: int,
    kinds: Collection[str] = KINDS,
    language: str | Language = "en",
    objects: int | None = None,
) -> Iterator[Episode]:
    """Episodes with a scene and their true frame; commands also have `after`.

    A scene has `objects` blocks, by default 4 to 8. A longer run begins with the shorter one.

    >>> lesson, = generate_lessons(1, seed=0, kinds=["command"], objects=6)
    >>> len(lesson.after.objects), bool(lesson.frame.actions)
    (6, True)
    """
    if not kinds or not set(kinds) <= set(KINDS):
        raise InputError(f"kinds must be among {', '.join(KINDS)}, not {kinds!r}")
    if objects is not None and not 2 <= objects <= MAX_OBJECTS:
        raise InputError(f"objects must be from 2 to {MAX_OBJECTS}, not {objects}")
    wording = Language.load(language) if isinstance(language, str) else language
    random = Random(seed)
    return (_lesson(random.choice(sorted(kinds)), wording, objects, random) for _ in range(count))


def _lesson(kind: str, language: Language, objects: int | None, random: Random) -> Episode:
    # Chosen before the table is, so that the commands that are hard to say are no rarer.
    command = random.choice(COMMANDS)
    form = DESCRIPTION if kind == DESCRIPTION else command
    return draw_lesson(form, language, Kit(), objects or _USUAL_OBJECTS, random)


def draw_lesson(
    form: str, language: Language, kit: Kit, objects: int | tuple[int, int], random: Random
) -> Episode:
    """`form` is `DESCRIPTION` or among `COMMANDS`. `objects` is a count or a range of them."""
    while True:
        count = objects if isinstance(objects, int) else random.randint(*objects)
        blocks = random_blocks(random, count, kit)
        with suppress(NothingToSayError):
            if form != DESCRIPTION:
                return _demonstration(form, blocks, language, random)
            text, things = language.say(Speaker(blocks, random).description(), random)
            return Episode(text=text, scene=scene_of(blocks, random), frame=frame_of(things, ()))


def _demonstration(name: str, blocks: list[Block], language: Language, random: Random) -> Episode:
    command = Speaker(blocks, random).command(name)
    text, things = language.say(command.phrase, random)
    after = [command.moved if block.id == command.moved.id else block for block in blocks]
    return Episode(
        text=text,
        scene=scene_of(blocks, random),
        after=scene_of(after, random),
        frame=frame_of(things, command.deeds),
    )
