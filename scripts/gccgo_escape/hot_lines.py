"""Charges the allocations in a memory profile to the lines of the packages that are reported on."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .go_source import Place, Sources
from .memory_profile import Frame, read_allocations
from .system import Failure

Samples = list[tuple[int, list[Frame]]]


class HotLine(NamedTuple):
    place: Place
    objects: int
    # The function of another package in which most of them are made, if they are made in one.
    callee: str | None


def read_samples(path: Path) -> Samples:
    try:
        return list(read_allocations(path))
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError,
            AttributeError) as error:
        raise Failure(f"cannot read {path} as a Go memory profile: {error}") from error


def is_allocator(frame: Frame) -> bool:
    """The runtime, or the plugin's support code, which has no Go source."""
    return frame.function.startswith(("runtime.", "__go_")) or not frame.file.endswith(".go")


def hot_lines(samples: Samples, packages: Sequence[Sources]) -> list[HotLine]:
    """Each allocation counts for the innermost line that is in PACKAGES.  The hottest is first."""
    @cache
    def place_of(frame: Frame) -> Place | None:
        return next(filter(None, (each.logical(frame.file, frame.line) for each in packages)), None)

    makers: dict[Place, Counter[str | None]] = defaultdict(Counter)
    for objects, stack in samples:
        callee = None
        for frame in stack:
            if place := place_of(frame):
                makers[place][callee] += objects
                break
            callee = callee if is_allocator(frame) else frame.function
    lines = [HotLine(place, counts.total(), counts.most_common(1)[0][0])
             for place, counts in makers.items() if counts.total() > 0]
    return sorted(lines, key=lambda line: (-line.objects, line.place))
