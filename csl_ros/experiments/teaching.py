"""Being taught in a few minutes: by a few demonstrations, by pointing, or as it asks to be."""

from collections.abc import Iterable, Iterator
from itertools import islice

from csl_ros.episode import Episode
from csl_ros.experiments import kitchen
from csl_ros.experiments.figures import Figure, Figures
from csl_ros.experiments.trial import Pupil, Trial
from csl_ros.lexicon.concept import Kind, concept
from csl_ros.scene import TYPE, Scene
from csl_ros.world import geometry as geo

AFTER_THE_STARTER, FROM_NOTHING = 30, 120

_WATCHING = ("scene", "after")
_NAMINGS = ("this is a {}", "this is the {}", "that's a {}", "here is the {}", "{}")
_GOOD, _TESTS, _MOST_LESSONS = 0.85, 100, 60
_RELATIONS = {"in": geo.WITHIN, "on": geo.ABOVE, "next": geo.ADJACENT, "behind": geo.FRONT}


def first_demonstrations(trial: Trial) -> list[Episode]:
    return kitchen.demonstrations(trial)[:FROM_NOTHING]


def after_a_few(trial: Trial, starter: Pupil) -> Figures:
    pupil = starter.copy()
    for each in kitchen.demonstrations(trial)[:AFTER_THE_STARTER]:
        pupil.learn(each, _WATCHING)
    return kitchen.goals(trial, pupil)


def after_pointing(trial: Trial, starter: Pupil) -> Figures:
    """Each thing is named once, in a scene of the training file that has it."""
    pupil, random = starter.copy(), trial.random("pointing")
    scenes = [each.scene or Scene() for each in trial.stream("kitchen-train")]
    nouns = [each for each in kitchen.NOUNS if each != "table"]
    for noun in random.sample(nouns, len(nouns)):
        scene, meant = random.choice(
            [
                (x, y.id)
                for x in scenes
                for y in x.objects
                if y.attributes[TYPE] == kitchen.NOUNS[noun]
            ]
        )
        lesson = Episode(text=random.choice(_NAMINGS).format(noun), scene=scene, meant=(meant,))
        pupil.learn(lesson, ("scene", "meant"))
    return kitchen.goals(trial, pupil)


def as_asked(trial: Trial, starter: Pupil) -> Figures:
    """The tutor has the same lessons both times. Asked, it shows the first that has a wish."""
    lessons, asking = kitchen.demonstrations(trial), starter.copy()
    at_random = _lessons_needed(trial, starter.copy(), lessons)
    asked = _lessons_needed(trial, asking, _wished_for(asking, lessons))
    return {
        "lessons at random": Figure(at_random, " lessons", 1, is_cost=True),
        "lessons when asked for": Figure(asked, " lessons", 1, is_cost=True),
        "saving": Figure(100 * (1 - asked / at_random), "%", 1),
    }


def _wished_for(pupil: Pupil, lessons: Iterable[Episode]) -> Iterator[Episode]:
    left = {id(each): (each, _concepts_in(each)) for each in lessons}
    while left:
        scene = next(iter(left.values()))[0].scene or Scene()
        wishes = [each.concept for each in pupil.listener.grounder.wishes(scene)]
        fitting = (key for wish in wishes for key, (_, shown) in left.items() if wish in shown)
        yield left.pop(next(fitting, next(iter(left))))[0]


def _concepts_in(lesson: Episode) -> set[str]:
    """What the tutor knows that it shows. The learner is never told."""
    words = lesson.text.split()
    return {
        *(concept(Kind.TYPE, kitchen.NOUNS[each]) for each in words if each in kitchen.NOUNS),
        *(concept(Kind.RELATION, _RELATIONS[each]) for each in words if each in _RELATIONS),
    }


def _lessons_needed(trial: Trial, pupil: Pupil, lessons: Iterable[Episode]) -> int:
    """Until so many of the first test commands are right and `ok`, or the tutor gives up."""
    tests, count = trial.episodes("kitchen-dev")[:_TESTS], 0
    for count, lesson in enumerate(islice(lessons, _MOST_LESSONS), start=1):
        pupil.learn(lesson, _WATCHING)
        failures = (each for each in tests if not _is_obeyed(pupil, each))
        if next(islice(failures, round((1 - _GOOD) * len(tests)), None), None) is None:
            return count
    return count


def _is_obeyed(pupil: Pupil, test: Episode) -> bool:
    meaning, scene = pupil.parse(test.text, test.scene), test.scene or Scene()
    return bool(pupil.is_ok(meaning)) and kitchen.task_of(test.text, scene).is_done_by(meaning.goal)
