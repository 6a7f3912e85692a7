"""Writes kitchen.jsonl: a person describes a worktop, or gives a command and carries it out.

No episode has a frame. Replace this with a recording of your own.
"""

import json
import random

NAMES = {"cup": ["cup", "mug"], "plate": ["plate"], "bowl": ["bowl"], "spoon": ["spoon"]}
MATERIALS = {"steel": "steel", "wood": "wooden", "glass": "glass", "plastic": "plastic"}
STATES = ["clean", "dirty"]


def worktop():
    looks = [(kind, material) for kind in NAMES for material in MATERIALS]
    places = random.sample([[x / 5, y / 5, 0.03] for x in range(1, 4) for y in range(-2, 3)], 4)
    return [
        {
            "id": f"{kind}-{material}",
            "attributes": {"type": kind, "material": material, "state": random.choice(STATES)},
            "position": place,
            "size": [0.1, 0.1, 0.06],
        }
        for (kind, material), place in zip(random.sample(looks, 4), places, strict=True)
    ]


def words_for(thing):
    looks = thing["attributes"]
    state = [looks["state"]] if random.random() < 0.4 else []
    noun = random.choice(NAMES[looks["type"]])
    return " ".join(["the", *state, MATERIALS[looks["material"]], noun])


def episode():
    objects = worktop()
    thing, other = random.sample(objects, 2)
    rest = [each for each in objects if each is not thing]
    x, y, z = other["position"]
    text, moved = random.choice(
        [
            (f"here is {words_for(thing)}", None),
            (f"fetch {words_for(thing)}", {**thing, "held": True}),
            (
                f"put {words_for(thing)} on {words_for(other)}",
                {**thing, "position": [x, y, z + 0.06]},
            ),
        ]
    )
    after = moved and {"objects": [*rest, moved]}
    return {"text": text, "scene": {"objects": objects}, "after": after}


random.seed(0)
with open("kitchen.jsonl", "w", encoding="utf-8") as file:
    for _ in range(300):
        print(json.dumps(episode()), file=file)
