"""The grammar of Juven and Hinaut (2020): sentences about one or two objects on a table."""

from collections.abc import Iterator
from itertools import product
from random import Random

from csl_ros.datasets.mentions import Mention, Pair, Vocabulary
from csl_ros.errors import InputError

OBJECTS = (
    "glass", "orange", "cup", "bowl", "plate", "fork", "spoon", "knife", "bottle", "pan",
    "kettle", "apple", "lemon", "potato", "onion", "tomato", "carrot", "egg", "tray", "jug",
    "book", "lamp", "pillow", "candle", "mirror", "towel", "basket", "phone", "pen", "wallet",
    "shoe", "sock", "ball", "doll", "hammer", "wrench", "drill", "nail", "screw", "brush",
    "rope", "chisel", "clamp", "ruler", "bolt", "hook", "glove", "bucket", "shovel", "torch",
)  # fmt: skip
FEWEST_OBJECTS = 4

_COLORS = ("blue", "orange", "green", "red")
_PLACES = {"left": "left", "right": "right", "middle": "middle", "center": "middle"}
_ONE_CLAUSE_SHARE = 0.3
_MOST_SENTENCES = 2500  # four objects give only 880 sentences of one clause


def vocabulary(objects: int) -> Vocabulary:
    if not FEWEST_OBJECTS <= objects <= len(OBJECTS):
        raise InputError(f"Juven has {FEWEST_OBJECTS} to {len(OBJECTS)} objects, not {objects}")
    return Vocabulary(OBJECTS[:objects], _COLORS, tuple(dict.fromkeys(_PLACES.values())))


def generate(objects: int, sizes: tuple[int, ...], seed: int) -> list[list[Pair]]:
    """Sets of sentences that share none. In each, three in ten have one clause."""
    if sum(sizes) > _MOST_SENTENCES:
        raise InputError(f"at most {_MOST_SENTENCES} sentences can be drawn, not {sum(sizes)}")
    random, concepts = Random(f"juven {seed}"), vocabulary(objects)
    clauses, said = list(_clauses(concepts.objects)), set()

    def draw(length: int) -> Pair:
        while True:
            texts, mentions = zip(*random.choices(clauses, k=length), strict=True)
            if (text := " and ".join(texts)) not in said:
                break
        said.add(text)
        seen = [concepts.filled(each, random) for each in mentions]
        if length == 1 and random.random() < 0.5:
            seen.append(concepts.filled(Mention(), random))
        return Pair(text, mentions, tuple(seen))

    sets = []
    for size in sizes:
        short = round(_ONE_CLAUSE_SHARE * size)
        sets.append([draw(n) for n in random.sample([1] * short + [2] * (size - short), size)])
    return sets


def _clauses(objects: tuple[str, ...]) -> Iterator[tuple[str, Mention]]:
    for article, thing, color in product(("a", "the"), objects, ("", *_COLORS)):
        noun_phrase = " ".join(filter(None, (article, color, thing)))
        texts = [f"this is {noun_phrase}", f"that is {noun_phrase}"]
        texts += [f"{article} {thing} is {color}"] if color else []
        yield from ((text, Mention(thing, color)) for text in texts)
        for word, place in _PLACES.items():
            texts = [
                f"{noun_phrase} is on the {word}",
                f"there is {noun_phrase} on the {word}",
                f"on the {word} is {noun_phrase}",
                f"on the {word} there is {noun_phrase}",
            ]
            texts += [f"{article} {thing} on the {word} is {color}"] if color else []
            yield from ((text, Mention(thing, color, place)) for text in texts)
