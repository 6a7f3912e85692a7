"""Lessons are checked from positions alone, with none of the generator's own bookkeeping."""

import itertools
import math
import re
from collections import Counter, defaultdict
from random import Random

import pytest

from csl_ros.datasets.lessons import generate_lessons, languages
from csl_ros.datasets.lessons.meaning import Construction, Deed, UnnumberedEntity, frame_of
from csl_ros.datasets.lessons.wording import Language
from csl_ros.errors import InputError
from csl_ros.notation import format_frame

WIDTH = 0.05


@pytest.fixture(scope="module", params=languages())
def language(request):
    return request.param


@pytest.fixture(scope="module")
def lessons(language):
    crowded = generate_lessons(20, seed=2, objects=25, language=language)
    return [*generate_lessons(500, seed=1, language=language), *crowded]


def said_in(language):
    return "\n".join(each.text for each in generate_lessons(500, seed=1, language=language))


def is_on(upper, lower):
    x, y, z = lower.position
    return math.dist(upper.position, (x, y, z + WIDTH)) < 0.002


def is_in_corner(seen, sides, table):
    xs = {"back": table.min[0], "front": table.max[0]}
    ys = {"right": table.min[1], "left": table.max[1]}
    return any(
        set(sides) <= {depth, side} and math.dist(seen.position[:2], (xs[depth], ys[side])) < WIDTH
        for depth, side in itertools.product(xs, ys)
    )


def is_placed(seen, relation, landmark, lesson):
    if relation == "above":
        return is_on(seen, referent(landmark, lesson))
    return is_in_corner(seen, lesson.frame.attributes_of(landmark), lesson.scene.workspace)


def referent(entity, lesson):
    (only,) = (
        seen
        for seen in lesson.scene.objects
        if {entity.type, *lesson.frame.attributes_of(entity)} <= set(seen.attributes.values())
        and all(
            is_placed(seen, each.label, each.landmark, lesson)
            for each in lesson.frame.relations_of(entity)
        )
    )
    return only


def test_each_entity_fits_one_object_of_its_own(lessons):
    for lesson in lessons:
        blocks = [entity for entity in lesson.frame.entities if entity.type != "corner"]
        assert len({referent(entity, lesson).id for entity in blocks}) == len(blocks) > 0


def test_after_differs_by_exactly_what_was_commanded(lessons):
    for lesson in lessons:
        assert (lesson.after is not None) == bool(lesson.frame.actions)
        if lesson.after is None:
            continue
        action = lesson.frame.actions[-1]
        theme = referent(action.theme, lesson)
        (moved,) = set(lesson.after.objects) - set(lesson.scene.objects)
        assert moved.id == theme.id
        assert not any(is_on(other, theme) for other in lesson.scene.objects)
        assert moved.held == (action.label == "take")
        assert moved.held or is_placed(moved, action.relation, action.target, lesson)


def test_no_two_objects_overlap(lessons):
    for scene in (each.after or each.scene for each in lessons):
        for one, other in itertools.combinations(scene.objects, 2):
            gaps = (abs(a - b) for a, b in zip(one.position, other.position, strict=True))
            assert max(gaps) > WIDTH - 0.002


def test_a_sentence_has_one_meaning_and_a_meaning_several_sentences(lessons):
    meanings, wordings = defaultdict(set), defaultdict(set)
    for lesson in lessons:
        meanings[lesson.text].add(lesson.frame)
        wordings[lesson.frame].add(lesson.text)
    assert max(map(len, meanings.values())) == 1
    assert max(map(len, wordings.values())) >= 5


def test_entities_are_numbered_in_order_of_mention(lessons, language):
    types = {
        word if isinstance(word, str) else min(word): label
        for label, words in Language.load(language).nouns.items()
        for word in words
    }
    one = r"\bone\b|वाल|那个|\b(?:le|la|du) (?=rouge|vert|bl[ea]|jaune|gris|magenta|rose|cyan)"
    for lesson in lessons:
        nouns = re.findall("|".join([*types, one]), lesson.text)
        said = [types.get(word, "cube") for word in nouns]
        assert said == [entity.type for entity in lesson.frame.entities]


def test_every_construction_is_common():
    words = Counter(said_in("en").split())
    assert min(words[word] for word in ("it", "one", "corner", "that", "there", "move")) >= 8


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("fr", "la brique verte", r"(brique|pyramide) (vert|blanc|gris)\b|(cube|bloc) verte"),
        ("fr", "l'angle", "le angle"),
        ("fr", "au-dessus du", "de le |dessus de l'"),
        ("hi", "हरे घन पर", "(हरा|नीला|पीला) [^ ]+ (पर|को|के) "),
        ("hi", "एक हरा", "एक (हरे|नीले|पीले)"),
        ("zh", "粉红色", "[ a-z]"),
    ],
)
def test_words_take_the_form_that_their_place_needs(name, right, wrong):
    text = said_in(name)
    assert right in text
    assert not re.search(wrong, text)


def test_hindi_puts_the_destination_on_either_side_of_the_theme():
    commands = generate_lessons(100, seed=0, kinds=["command"], language="hi")
    moves = [each.frame.actions[-1] for each in commands if each.frame.actions[-1].target]
    assert {each.target.number < each.theme.number for each in moves} == {True, False}


def test_seed_fixes_the_lessons(lessons, language):
    assert list(generate_lessons(20, seed=1, language=language)) == lessons[:20]
    assert list(generate_lessons(20, seed=3, language=language)) != lessons[:20]


@pytest.mark.parametrize("kind", ["description", "command"])
@pytest.mark.parametrize("objects", [2, 30])
def test_kind_and_number_of_objects_can_be_chosen(kind, objects):
    for lesson in generate_lessons(20, seed=0, kinds=[kind], objects=objects):
        assert bool(lesson.frame.actions) == (kind == "command")
        assert len(lesson.scene.objects) == objects


@pytest.mark.parametrize(
    "options", [{"kinds": []}, {"kinds": ["song"]}, {"objects": 1}, {"language": "xx"}]
)
def test_bad_option_is_refused_at_once(options):
    with pytest.raises(InputError):
        generate_lessons(1, seed=0, **options)


def test_a_language_sets_agreement_spacing_and_order_of_mention():
    language = Language(
        nouns={"cube": [{"ka": "f"}], "prism": [{"po": "m"}]},
        phrases={
            "red": [{"f": "RA", "m": "RO"}],
            "colored": ["{noun}{color}"],
            "move": ["{goal}-{thing}-{verb}"],
            "verb": [{"f": "mita", "m": "mito"}],
        },
    )
    cube, prism = UnnumberedEntity("cube", ("red",)), UnnumberedEntity("prism", ("red",))
    thing, goal = (
        Construction("colored", {"color": Construction("red")}, each) for each in (prism, cube)
    )
    phrase = Construction("move", {"thing": thing, "goal": goal}, prism)
    text, mentioned = language.say(phrase, Random(0))
    assert text == "kaRA-poRO-mito"
    frame = frame_of(mentioned, [Deed("move", prism, "above", cube)])
    assert format_frame(frame) == "move(prism_2, above, cube_1); red(cube_1); red(prism_2)"
