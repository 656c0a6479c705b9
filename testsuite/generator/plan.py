"""A program's plan: a tree of steps that one value goes through, each handing it to the next.

So an object usually has a single path to its last use, and every edge on that path matters. Any
step applies to a value of any type, which makes every pruning of a plan a plan.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from testsuite.generator.catalogue import SCOPES

STEP_WEIGHTS = {
    "fresh": 6, "wrap": 14, "unwrap": 7, "derive": 8, "replace": 8, "touch": 4, "revisit": 4,
    "compare": 2, "pass": 7, "delay": 2, "leak": 4, "hide": 6, "disturb": 2,
    "call": 13, "indirect": 7, "loop": 10,
}
DEEPEST_SCOPE = 3
STEPS_PER_PROGRAM = (6, 14)
# A few programs are long enough to meet the limits on summaries and frames.
LONG_SHARE = 0.04
LONG_FACTOR = 4


@dataclass(frozen=True)
class Step:
    kind: str
    # Decides the form, so that removing one step leaves the others much as they were.
    seed: int
    inner: tuple["Step", ...] = ()


Steps = tuple[Step, ...]


@dataclass(frozen=True)
class Plan:
    seed: int
    package_count: int
    steps: Steps


def _random_steps(random: Random, count: int, depth: int) -> Steps:
    kinds = [kind for kind in STEP_WEIGHTS if depth < DEEPEST_SCOPE or kind not in SCOPES]
    steps: list[Step] = []
    while count > 0:
        kind = random.choices(kinds, [STEP_WEIGHTS[kind] for kind in kinds])[0]
        # A scope is of interest when something is allocated in it.
        if depth > 0 and not steps and random.random() < 0.5:
            kind = random.choice(["fresh", "wrap", "replace"])
        inner_count = random.randint(1, min(count, 5)) if kind in SCOPES else 0
        inner = _random_steps(random, inner_count, depth + 1)
        steps.append(Step(kind, random.getrandbits(32), inner))
        count -= 1 + inner_count
    return tuple(steps)


def random_plan(seed: int) -> Plan:
    random = Random(seed)
    factor = LONG_FACTOR if random.random() < LONG_SHARE else 1
    steps = _random_steps(random, factor * random.randint(*STEPS_PER_PROGRAM), 0)
    return Plan(seed, random.choice([1, 1, 2, 3]), steps)


def _size(steps: Steps) -> int:
    return sum(1 + _size(step.inner) for step in steps)


def _prunings(steps: Steps) -> Iterator[Steps]:
    for index, step in enumerate(steps):
        before, after = steps[:index], steps[index + 1:]
        yield from (before, before + after, before + step.inner + after)
        if before:
            yield (step, *after)
        for inner in _prunings(step.inner):
            yield (*before, replace(step, inner=inner), *after)


def simpler_plans(plan: Plan) -> list[Plan]:
    """Smallest first."""
    plans = [replace(plan, steps=steps) for steps in dict.fromkeys(_prunings(plan.steps))]
    plans += [replace(plan, package_count=count) for count in range(1, plan.package_count)]
    return sorted(plans, key=lambda simpler: _size(simpler.steps))
