"""Ways to alter episodes: other words, other labels, other units and noise."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from random import Random

import numpy as np

from csl_ros.episode import Episode
from csl_ros.frame import Entity, Frame
from csl_ros.interpretation import Reason
from csl_ros.scene import TYPE, Point, Scene
from csl_ros.world.change import find_change
from csl_ros.world.placement import lowered
from csl_ros.world.world import World


def invented_words(random: Random, taken: Collection[str] = ()) -> Iterator[str]:
    """Endless pronounceable words, no two alike."""
    used = set(taken)
    while True:
        word = "".join(random.choice("bdfgkmptvz") + random.choice("aeiou") for _ in range(3))
        if word not in used:
            used.add(word)
            yield word


def reworded(episode: Episode, words: Mapping[str, str]) -> Episode:
    """Only the text changes: the scene and the frame keep perception's labels."""
    return replace(episode, text=" ".join(words.get(each, each) for each in episode.text.split()))


def retyped(description: Episode, old: str, new: str) -> Episode:
    """A description whose scene and frame have another type of object in place of `old`."""
    scene, frame = description.scene or Scene(), description.frame or Frame()
    objects = tuple(
        replace(each, attributes={**each.attributes, TYPE: new})
        if each.attributes.get(TYPE) == old
        else each
        for each in scene.objects
    )
    names = {
        each: Entity(new, each.number) if each.type == old else each for each in frame.entities
    }
    frame = Frame(
        attributes=tuple(replace(each, entity=names[each.entity]) for each in frame.attributes),
        entities=tuple(names.values()),
    )
    return replace(description, scene=replace(scene, objects=objects), frame=frame)


def mistaken(demonstration: Episode, random: Random) -> Episode:
    """The tutor moves the wrong block or, as often, puts the right one in the wrong place."""
    scene, after = demonstration.scene, demonstration.after
    if not (scene and after and (goal := find_change(scene, after))):
        return demonstration
    world = World(scene)
    meant = next(at for at, each in enumerate(scene.objects) if each.id == goal.object)
    clear = [at for at in world.standing if world.is_clear(world.objects[at]) and at != meant]
    is_wrong_block = clear and not world.held and (goal.position is None or random.random() < 0.5)
    index = random.choice(clear) if is_wrong_block else meant
    if goal.position is None and is_wrong_block:
        moved = replace(scene.objects[index], held=True)
    else:
        table = world.table
        (back, right), (front, left) = (
            map(round, table.centre + x * table.halves) for x in (-1, 1)
        )
        spots = [world.positions[at, :2].tolist() for at in clear if at != index]
        spots.append([random.randint(back, front), random.randint(right, left)])
        x, y = goal.position[:2] if is_wrong_block and goal.position else random.choice(spots)
        if isinstance(position := lowered(world, index, np.array([x, y], dtype=float)), Reason):
            return demonstration
        moved = replace(scene.objects[index], position=position, held=False)
    objects = (*scene.objects[:index], moved, *scene.objects[index + 1 :])
    return replace(demonstration, after=replace(scene, objects=objects))


def scaled(scene: Scene, factor: float) -> Scene:
    def times(point: Point | None) -> Point | None:
        return point and (point[0] * factor, point[1] * factor, point[2] * factor)

    def flat(corner: tuple[float, float]) -> tuple[float, float]:
        return corner[0] * factor, corner[1] * factor

    table = scene.workspace
    return replace(
        scene,
        objects=tuple(
            replace(each, position=times(each.position), size=times(each.size))
            for each in scene.objects
        ),
        workspace=table and replace(table, min=flat(table.min), max=flat(table.max)),
        robot=times(scene.robot),
        tile=scene.tile and scene.tile * factor,
    )


def jittered(scene: Scene, deviation: float, random: Random) -> Scene:
    """Gaussian noise on each coordinate of each position."""

    def near(point: Point) -> Point:
        x, y, z = (random.gauss(each, deviation) for each in point)
        return x, y, z

    objects = (
        replace(each, position=each.position and near(each.position)) for each in scene.objects
    )
    return replace(scene, objects=tuple(objects))


def with_fresh_ids(scene: Scene, random: Random) -> Scene:
    """As from perception that does not track: neither ids nor order say which object is which."""
    shuffled = random.sample(scene.objects, len(scene.objects))
    ids = {each.id: f"new{at}" for at, each in enumerate(shuffled)}
    return replace(
        scene,
        objects=tuple(replace(each, id=ids[each.id]) for each in shuffled),
        relations=tuple((ids[one], label, ids[other]) for one, label, other in scene.relations),
    )
