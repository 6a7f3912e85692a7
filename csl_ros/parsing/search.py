"""A beam over well-formed frames, summing over the ways that words can express each."""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from csl_ros.hyperparameters import Beam
from csl_ros.lexicon.concept import NAMING, Concept, Kind, kind_of
from csl_ros.parsing.clause import Clause, Step
from csl_ros.parsing.grammar import Grammar

_GAP = 2


class Option(NamedTuple):
    """A meaning for the tokens up to `end`."""

    score: float
    end: int
    concept: Concept
    roles: Sequence[tuple[float, int, Step]] = ()
    """The score, index in `ROLES` and step of each role that it may take, best first."""


class Marginal(NamedTuple):
    """The probability that tokens `start` to `end` were read as a step, or as nothing."""

    start: int
    end: int
    step: Step | None
    probability: float


class Constraint(Protocol):
    """What is known beside the words. It follows each derivation with a state of its own."""

    @property
    def start(self) -> Hashable: ...

    def most_for(self, meaning: Concept) -> float:
        """Roughly the most that `advance` gives for a concept."""

    def advance(self, state: Any, step: Step) -> tuple[Hashable, float] | None:
        """The next state and a log-likelihood ratio, or None if the step cannot be right."""


@dataclass(eq=False, slots=True)
class Derivation:
    """A sequence of steps. Derivations form a trie, so equal sequences are one object."""

    clause: Clause
    state: Hashable
    steps: tuple[Step, ...] = ()
    children: dict[Step, "Derivation | None"] = field(default_factory=dict)
    idle: int = 0
    """The idle words since a step that describes a thing, where `Beam.gap` has them counted."""

    longer: "Derivation | None" = None

    def after_idle(self) -> "Derivation":
        if self.idle == _GAP or self.clause.filled.last not in NAMING:
            return self
        self.longer = self.longer or Derivation(
            self.clause, self.state, self.steps, self.children, self.idle + 1
        )
        return self.longer

    def cost_of_going_on(self, beam: Beam) -> float:
        """With the description in its last slot. One linking word before its type is no break."""
        filled = self.clause.filled
        if filled.slot < 0:
            return 0.0
        if filled.last is Kind.RELATION:
            return beam.split * (filled.named >> filled.slot & 1)
        is_typed = filled.typed >> filled.slot & 1
        return beam.gap * (self.idle >= (1 if is_typed else _GAP))


_Proposal = tuple[float, int, Derivation, Step | None, Hashable]
_Edge = tuple[float, int, Derivation, Step | None, Derivation]
_first = itemgetter(0)


class Lattice:
    """Equation 12 of docs/model.md. Construction is the forward pass, `marginals` the backward."""

    def __init__(
        self,
        options: Sequence[Sequence[Option]],
        grammar: Grammar,
        beam: Beam,
        constraint: Constraint | None = None,
        start: Clause | None = None,
    ) -> None:
        self._grammar, self._beam, self._constraint = grammar, beam, constraint
        self._advances: dict[tuple[Hashable, Step], tuple[Hashable, float] | None] = {}
        self._proposals: list[list[_Proposal]] = [[] for _ in range(len(options) + 1)]
        self._leaders: list[list[float]] = [[-math.inf] * 2 * beam.width for _ in self._proposals]
        self._forward = [
            {Derivation(start or Clause(), constraint.start if constraint else None): 0.0}
        ]
        self._edges: list[list[_Edge]] = [[]]
        for at, choices in enumerate(options):
            kept = self._best(at)
            for option in choices:
                self._propose(at, kept, option)
            self._settle(at + 1)

    def _propose(self, at: int, kept: Sequence[tuple[Derivation, float]], option: Option) -> None:
        """The hot loop. `leaders` is a heap of the best totals, so its root is the one to beat."""
        gain, end, meaning, roles = option
        proposals, leaders = self._proposals[end], self._leaders[end]
        grammar, trust, constraint = self._grammar, self._beam.grammar, self._constraint
        floor, kind = max(leaders) - self._beam.depth, kind_of(meaning)
        hope = constraint.most_for(meaning) if constraint else 0.0
        is_idle, may_resume = kind is Kind.NOTHING, self._beam.split and kind in NAMING
        for derivation, score in kept:
            base = score + gain
            if is_idle:
                proposals.append((base, at, derivation, None, derivation.state))
                heapq.heappushpop(leaders, base)
                continue
            least = (leaders[0] if leaders[0] > floor else floor) - hope  # noqa: FURB136  # quicker
            if not roles or base + roles[0][0] < least:
                break
            moves = grammar.moves(derivation.clause, kind)
            resuming = derivation.cost_of_going_on(self._beam) if may_resume else 0.0
            for fit, role, step in roles:
                if (usual := moves[role]) is None or (total := base + fit + trust * usual) < least:
                    continue
                state = None
                if constraint is not None:
                    if (key := (derivation.state, step)) not in self._advances:
                        self._advances[key] = constraint.advance(*key)
                    if (advanced := self._advances[key]) is None:
                        continue
                    state, total = advanced[0], total + advanced[1]
                if step.opens:
                    total += trust * (grammar.closing_score(derivation.clause) or 0.0)
                total -= resuming * (role == derivation.clause.filled.slot)
                proposals.append((total, at, derivation, step, state))
                heapq.heappushpop(leaders, total)

    def _settle(self, end: int) -> None:
        """Only the best proposals become derivations."""
        reached: dict[Derivation, float] = {}
        edges: list[_Edge] = []
        room = self._beam.width * (3 if end == len(self._leaders) - 1 else 1.5)
        proposals = sorted(self._proposals[end], key=_first, reverse=True)
        least = proposals[0][0] - self._beam.depth if proposals else 0.0
        for total, start, source, step, state in proposals:
            if total < least or len(reached) >= room:
                break
            target: Derivation | None = source
            if step is None:
                target = source.after_idle() if self._beam.gap else source
            else:
                if step not in source.children:
                    clause = source.clause.after(step)
                    source.children[step] = clause and Derivation(
                        clause, state, (*source.steps, step)
                    )
                target = source.children[step]
            if target is not None:
                before = reached.get(target)
                reached[target] = total if before is None else log_add(before, total)
                edges.append((total, start, source, step, target))
        self._forward.append(reached)
        self._edges.append(edges)

    def endings(self) -> dict[Derivation, float]:
        """The complete derivations with their log scores, best first."""
        scored = [
            (score + self._beam.grammar * ending, derivation)
            for derivation, score in self._forward[-1].items()
            if (ending := self._grammar.ending_score(derivation.clause)) is not None
        ]
        scored.sort(key=_first, reverse=True)
        return {derivation: score for score, derivation in scored[: 2 * self._beam.width]}

    def marginals(
        self, posterior: Mapping[Derivation, float], until: int | None = None
    ) -> list[Marginal]:
        """How each stretch of tokens was read, given the probability of each whole derivation."""
        return self._backward(posterior, len(self._forward) - 1 if until is None else until)[0]

    def follow(
        self, guided: "Lattice", posterior: Mapping[Derivation, float], lost: float
    ) -> tuple[int, list[Marginal]]:
        """This search's own marginals, up to the token where it has `lost` the guided one's.

        An error past that point is the beam's, and correcting the scores for it would diverge.
        """
        last = len(self._forward) - 1
        for at, mass in enumerate(guided._backward(posterior, last)[1][:last]):
            kept = {derivation.steps for derivation, _ in self._best(at)}
            if sum(share for each, share in mass.items() if each.steps not in kept) > lost:
                return at, self.marginals(softmax(self._forward[at]), at)
        return last, self.marginals(softmax(self.endings() or self._forward[last]))

    def _best(self, at: int) -> list[tuple[Derivation, float]]:
        return sorted(self._forward[at].items(), key=itemgetter(1), reverse=True)[
            : self._beam.width
        ]

    def _backward(
        self, posterior: Mapping[Derivation, float], until: int
    ) -> tuple[list[Marginal], list[dict[Derivation, float]]]:
        mass: list[dict[Derivation, float]] = [defaultdict(float) for _ in range(until + 1)]
        mass[-1].update(posterior)
        totals: dict[tuple[int, int, Step | None], float] = defaultdict(float)
        for end in reversed(range(len(mass))):
            for total, start, source, step, target in self._edges[end]:
                if above := mass[end].get(target):
                    share = above * math.exp(total - self._forward[end][target])
                    mass[start][source] += share
                    totals[start, end, step] += share
        return [Marginal(*key, share) for key, share in totals.items() if share > 1e-4], mass


def log_add(first: float, second: float) -> float:
    return max(first, second) + math.log1p(math.exp(-abs(first - second)))


def softmax(scores: Mapping[Any, float]) -> dict[Any, float]:
    top = max(scores.values(), default=0.0)
    weights = {key: math.exp(score - top) for key, score in scores.items()}
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}
