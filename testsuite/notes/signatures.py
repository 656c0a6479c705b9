"""Reads from a package's export data which result each pointer word of a function belongs to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

TYPE = re.compile(r"<type (-?\d+)>")
FUNCTION = re.compile(r"(?m)^type \d+ \"(?P<type>[^\"]*)\"|^ ?func (?P<receiver>\([^)]*\) )?"
                      r"\.?(?P<name>\w+) \((?P<parameters>[^)]*)\)(?P<results>.*)")
UINTPTR = -13
# Of uintptr, string, error and any.
PREDECLARED_WORDS = {UINTPTR: 1, -16: 1, -19: 2, -22: 2}


class Signature(NamedTuple):
    symbol: str
    argument_count: int
    argument_words: int
    result_count: int
    # The number of the result, for each word.
    result_of_word: list[int]


def _encoded(name: str) -> str:
    return name.replace("_", "__").replace("/", "_1").replace(".", "_0")


def _types_in(text: str) -> list[int]:
    return [int(number) for number in TYPE.findall(text)]


class Package:
    def __init__(self, path: str, export_data: str) -> None:
        self._path = path
        self._text = export_data
        self._types = {int(number): definition for number, definition
                       in re.findall(r"(?m)^type (\d+) (.*)", export_data)}

    def _words(self, number: int) -> int:
        """As plugin/shapes.cc counts them, but without its limit."""
        if number < 0:
            return PREDECLARED_WORDS.get(number, 0)
        definition = self._types[number]
        parts = _types_in(definition)
        if definition.startswith('"'):
            defined_as_uintptr = parts == [UINTPTR] and '" = ' not in definition
            return 0 if defined_as_uintptr else self._words(parts[0]) if parts else 1
        if definition.startswith("struct"):
            return sum(map(self._words, parts))
        if length := re.match(r"\[(\d+) ?\]", definition):
            return int(length[1]) * self._words(parts[0])
        return 2 if definition.startswith("interface") else 1

    def _signature(self, scope: list[str], found: re.Match[str]) -> Signature:
        words = [self._words(number) for number in _types_in(found["parameters"])]
        if "..." in found["parameters"]:
            words[-1] = 1
        if found["receiver"]:
            words.insert(0, 1)
        results = _types_in(found["results"])
        return Signature(
            ".".join(map(_encoded, [*scope, found["name"]])), len(words), sum(words), len(results),
            [place for place, number in enumerate(results) for _ in range(self._words(number))])

    def signatures(self) -> Iterator[Signature]:
        """Of its own functions, and of the methods of its own types."""
        own_type = None
        for found in FUNCTION.finditer(self._text):
            if found["type"]:
                name = found["type"].removeprefix(f".{self._path}.")
                own_type = None if "." in name else name
            elif not found["receiver"]:
                yield self._signature([self._path], found)
            elif own_type:
                yield self._signature([self._path, own_type], found)
