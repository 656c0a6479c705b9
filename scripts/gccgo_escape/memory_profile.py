"""Reads the allocation counts and stacks out of a Go memory profile (pprof's profile.proto)."""

import gzip
import io
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

# Field numbers.
PROFILE_SAMPLE_TYPE, TYPE_NAME = 1, 1
PROFILE_SAMPLE, PROFILE_LOCATION, PROFILE_FUNCTION, PROFILE_STRING = 2, 4, 5, 6
SAMPLE_LOCATION, SAMPLE_VALUE = 1, 2
IDENTIFIER, LOCATION_LINE = 1, 4
LINE_FUNCTION, LINE_NUMBER = 1, 2
FUNCTION_NAME, FUNCTION_FILE = 2, 4
LENGTH_DELIMITED = 2


class Frame(NamedTuple):
    function: str
    file: str
    line: int


def varints(stream: io.BytesIO) -> Iterator[int]:
    value = shift = 0
    while byte := stream.read(1):
        value |= (byte[0] & 0x7f) << shift
        shift += 7
        if byte[0] < 0x80:
            yield value
            value = shift = 0


def fields(message: bytes) -> dict[int, list[Any]]:
    """The values of each field: numbers, or the bytes of strings and inner messages."""
    found = defaultdict(list)
    stream = io.BytesIO(message)
    numbers = varints(stream)
    for key, value in zip(numbers, numbers):
        found[key >> 3].append(stream.read(value) if key & 7 == LENGTH_DELIMITED else value)
    return found


def number(message: dict[int, list[Any]], field: int) -> int:
    return int(message[field][0]) if message[field] else 0


def repeated(values: list[Any]) -> list[int]:
    """A list of numbers may be written one by one, or packed."""
    return [each for value in values
            for each in (varints(io.BytesIO(value)) if isinstance(value, bytes) else [value])]


def read_allocations(path: Path) -> Iterator[tuple[int, list[Frame]]]:
    """The objects allocated under each stack, whose innermost frame comes first."""
    profile = fields(gzip.decompress(path.read_bytes()))
    strings = [text.decode() for text in profile[PROFILE_STRING]]
    if strings[number(fields(profile[PROFILE_SAMPLE_TYPE][0]), TYPE_NAME)] != "alloc_objects":
        raise ValueError("it does not count allocations")
    functions = {number(function, IDENTIFIER): (strings[number(function, FUNCTION_NAME)],
                                                strings[number(function, FUNCTION_FILE)])
                 for function in map(fields, profile[PROFILE_FUNCTION])}
    locations = {number(location, IDENTIFIER): [
        Frame(*functions[number(line, LINE_FUNCTION)], number(line, LINE_NUMBER))
        for line in map(fields, location[LOCATION_LINE])]
        for location in map(fields, profile[PROFILE_LOCATION])}
    for sample in map(fields, profile[PROFILE_SAMPLE]):
        stack = [frame for each in repeated(sample[SAMPLE_LOCATION]) for frame in locations[each]]
        yield repeated(sample[SAMPLE_VALUE])[0], stack
