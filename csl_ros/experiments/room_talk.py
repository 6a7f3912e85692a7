"""English that a robot should not obey. A language model wrote the wordings."""

from random import Random

from csl_ros.datasets.lessons.tabletop import COLORS
from csl_ros.scene import Scene, SceneObject, Workspace

_NOUNS = {"cube": ("cube", "block"), "prism": ("prism", "pyramid")}
_ABSENT = ("orange", "brown", "black", "golden", "shiny", "wooden", "striped", "heavy")

_OPENINGS = ("", "", "", "well", "so", "oh", "okay", "no", "yes", "wait", "but", "maybe", "sorry")
_ENDINGS = ("", "", "", "later", "yesterday", "again", "tomorrow", "already", "then", "I think")
_WHO = ("I", "you", "we", "he", "she", "they", "someone", "nobody", "the robot", "my brother")
_WHAT = ("the coffee", "that meeting", "your car", "a sandwich", "the top shelf", "the left door")
_CHAT = (
    "{who} will be back in two minutes",
    "did {who} see {thing}",
    "who left {what} on the table",
    "should {who} get {what}",
    "{who} used to like {thing}",
    "is {thing} on {other}",
    "where is {thing}",
    "why is {what} so {absent}",
    "{absent} is a nice colour",
    "{who} had {absent} shoes and a {color} hat",
    "if it rains {who} might stay in",
    "all of them except {thing}",
    "{who} went to the corner shop",
    "{who} said that {what} is next to the box",
    "can {who} call me when it is over",
    "that is right",
    "{who} left at three",
    "it was on top of {what}",
    "both of those are too big",
    "any one but {thing}",
    "{who} would rather wait until {who} asked",
    "{who} promised to come after lunch unless {who} forgot",
    "how many steps are there to the front",
    "actually {who} mean {thing} instead",
    "{who} have been going back and forward for a while",
    "let me take a look at {what}",
    "{who} can put {what} in the fridge",
    "what a lovely {color} one",
    "every {color} block was {absent} before",
)

# Each kind is in other words than those that the learner was mended with.
_NON_COMMANDS = (
    "why would anyone {do}",
    "can a robot {do}",
    "have you {did}",
    "how do I {do}",
    "is it hard to {do}",
    "what happens when you {do}",
    "my brother {did} this morning",
    "somebody already {did}",
    "they asked me to {do}",
    "we used to {do}",
    "that is the robot that {did}",
    "I am going to {do}",
    "let me {do}",
    "he promised to {do}",
    "{do} tomorrow",
    "{do} in three minutes",
    "{do} after lunch",
    "{do} unless it is too heavy",
    "{do} once {other} is gone",
    "when the light is green {do}",
    "provided that it is {color} {do}",
    "pick up every {noun} apart from {thing}",
    "grab anything other than {thing}",
    "lift the {noun}s without {thing}",
    "grab three {color} {noun}s",
    "lift a couple of {color} {noun}s",
    "move {thing} for squares right",
    "move {thing} a few tiles back",
    "move {thing} spaces to the left",
    "grab the {absent} one",
    "place the {absent} {noun} onto {other}",
    "grab {thing} sorry {other}",
    "lift {thing} I mean {other}",
    "grab {thing} or rather {other}",
    "{do} actually leave it",
    "{do} then",
)


def chat(random: Random) -> str:
    """A line of talk that shares words with commands, and has no bearing on the scene."""
    slots = {
        "who": random.choice(_WHO),
        "what": random.choice(_WHAT),
        "color": random.choice(COLORS),
        "absent": random.choice(_ABSENT),
        "thing": _named(random.choice(COLORS), random.choice(list(_NOUNS)), random),
        "other": _named(random.choice(COLORS), "cube", random),
    }
    parts = random.choice(_OPENINGS), random.choice(_CHAT).format(**slots), random.choice(_ENDINGS)
    return " ".join(filter(None, parts))


def non_command(random: Random) -> tuple[str, Scene]:
    """With a table on which the command inside it could be carried out."""
    colors, kind = random.sample(COLORS, 4), random.choice(list(_NOUNS))
    cells = random.sample([(x, y) for x in range(2, 6) for y in range(2, 6)], len(colors))
    objects = tuple(
        SceneObject(
            id=color,
            attributes={"type": "cube" if at else kind, "color": color},
            position=(*cells[at], 0),
            size=(1, 1, 1),
        )
        for at, color in enumerate(colors)
    )
    thing, other = _named(colors[0], kind, random), _named(colors[1], "cube", random)
    putting = f"put {thing} on {other}"
    orders = (putting, f"take {thing}", f"pick up {thing}", f"move {thing} onto {other}")
    text = random.choice(_NON_COMMANDS).format(
        do=random.choice(orders),
        did=putting,
        thing=thing,
        other=other,
        color=colors[0],
        noun=random.choice(_NOUNS[kind]),
        absent=random.choice(_ABSENT),
    )
    return text, Scene(objects=objects, workspace=Workspace((-0.5, -0.5), (7.5, 7.5)))


def _named(color: str, kind: str, random: Random) -> str:
    return f"the {color} {random.choice(_NOUNS[kind])}"
