"""Table 3's comparison models, each of which gives every word-object link a strength."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from csl_ros.experiments.sadeghi.corpus import CorpusSituation, Link

Strengths = dict[Link, float]

_ROUNDS = 20


def _from_counts(rule: Callable[[int, int, int], float]) -> Callable[..., Strengths]:
    """The rule gets the count of the link, of its word and of its object."""

    def strengths(situations: Sequence[CorpusSituation]) -> Strengths:
        links = Counter(link for each in situations for link in product(each.words, each.objects))
        words = Counter(word for each in situations for word in each.words)
        objects = Counter(thing for each in situations for thing in each.objects)
        return {link: rule(n, words[link[0]], objects[link[1]]) for link, n in links.items()}

    return strengths


def translate(pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Strengths:
    """IBM Model 1: P(target | source), by EM. A target may also come from no source."""
    sentences = [(targets, ("", *sources)) for targets, sources in pairs]
    chances = {link: 1.0 for targets, sources in sentences for link in product(targets, sources)}
    for _ in range(_ROUNDS):
        counts, totals = dict.fromkeys(chances, 0.0), dict.fromkeys((s for _, s in chances), 0.0)
        for targets, sources in sentences:
            for target in targets:
                total = sum(chances[target, source] for source in sources)
                for source in sources:
                    share = chances[target, source] / total
                    counts[target, source] += share
                    totals[source] += share
        chances = {link: count / totals[link[1]] for link, count in counts.items()}
    return {link: chance for link, chance in chances.items() if link[1]}


def _objects_from_words(situations: Sequence[CorpusSituation]) -> Strengths:
    chances = translate((each.objects, each.words) for each in situations)
    return {(word, thing): chance for (thing, word), chance in chances.items()}


def _words_from_objects(situations: Sequence[CorpusSituation]) -> Strengths:
    return translate((each.words, each.objects) for each in situations)


BASELINES: dict[str, Callable[[Sequence[CorpusSituation]], Strengths]] = {
    "association frequency": _from_counts(lambda link, _word, _thing: link),
    "P(object given word)": _from_counts(lambda link, word, _thing: link / word),
    "P(word given object)": _from_counts(lambda link, _word, thing: link / thing),
    "pointwise mutual information": _from_counts(lambda link, word, thing: link / word / thing),
    "translation, P(object given word)": _objects_from_words,
    "translation, P(word given object)": _words_from_objects,
}
