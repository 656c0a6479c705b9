"""Reduces a function in flow text to what it does with its arguments, and compares two of those.

Offsets are left out: a place is all the memory at one distance from one word of an argument.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# Stands for any greater number of loads too.
DEEPEST = 2


class Place(NamedTuple):
    slot: str
    loads: int

    def __str__(self) -> str:
        return f"{'*' * self.loads}{self.slot}"


class Disagreement(NamedTuple):
    kind: str
    place: Place


def split_functions(text: str) -> dict[str, list[str]]:
    """The lines of each function, its heading first."""
    return {found[1]: found[0].splitlines()
            for found in re.finditer(r"(?m)^function (\S+).*\n(?: .*\n)*", text)}


class Effects:
    def __init__(self, lines: Sequence[str]) -> None:
        self._operations = [re.sub(r"\b(v\d+)[-+%]\S*", r"\1", line).split() for line in lines[1:]]
        self._places: defaultdict[str, set[Place]] = defaultdict(set)
        self.slots = [words[3] for words in self._operations if words[2:3] == ["parameter"]]
        # With the reason.
        self.escaped: dict[Place, str] = {}
        self.formatted: set[Place] = set()
        self.written: set[Place] = set()
        # What is stored, and where; None is an object that is not an argument's.
        self.stored: set[tuple[Place, Place | None]] = set()
        self.returned: set[tuple[Place, int]] = set()
        # The arguments of calls whose target is not known here, and whether as the closure.
        self.passed: set[tuple[Place, bool]] = set()
        while any([self._define(words[0], words[2], words[-1])
                   for words in self._operations if words[1] == "="]):
            pass
        for words in self._operations:
            self._record(words)

    def _define(self, target: str, verb: str, operand: str) -> bool:
        """Tells whether TARGET gained a place."""
        before = len(self._places[target])
        if verb == "parameter":
            self._places[target].add(Place(operand, 0))
        elif verb in ("copy", "load"):
            self._places[target] |= {Place(slot, min(loads + (verb == "load"), DEEPEST))
                                     for slot, loads in self._places[operand]}
        return len(self._places[target]) > before

    def _record(self, words: list[str]) -> None:
        places = self._places
        match words:
            case ["escape", source, *reason]:
                self.escaped |= dict.fromkeys(places[source], " ".join(reason))
            case ["format", source]:
                self.formatted |= places[source]
            case ["store", address, source]:
                holders: list[Place | None] = [*places[address]] or [None]
                self.stored |= {(place, holder) for place in places[source] for holder in holders}
                self.written |= places[address]
            case ["return", slot, source]:
                self.returned |= {(place, int(slot.split(".")[1])) for place in places[source]}
            case ["call", *_]:
                self.passed |= {(place, slot == "closure") for slot, source
                                in re.findall(r" with (\S+) (\S+)", " ".join(words))
                                for place in places[source]}

    def lets_escape(self, place: Place) -> bool:
        return any(Place(place.slot, loads) in self.escaped for loads in range(place.loads + 1))


def _surplus(body: Effects, reading: Effects,
             result_of_word: Sequence[int]) -> Iterator[tuple[str, Place]]:
    yield from ((f"escapes: {reason}", place) for place, reason in body.escaped.items())
    yield from (("is formatted", place) for place in body.formatted - reading.formatted)
    yield from (("is written", place) for place in body.written - reading.written)
    for place, holder in body.stored - reading.stored:
        yield ("is stored in a new object" if holder is None
               else "is stored under itself" if holder.slot == place.slot
               else "is stored through another argument"), place
    for place, word in body.returned:
        if (place, result_of_word[word]) not in reading.returned:
            yield "is returned", place
    for place, is_closure in body.passed - reading.passed:
        yield "is called" if is_closure else "is passed to an unknown function", place


def disagreements(body: Effects, reading: Effects,
                  result_of_word: Sequence[int]) -> list[Disagreement]:
    """What BODY does and READING does not allow for.  An escape allows for anything."""
    return sorted({Disagreement(kind, place)
                   for kind, place in _surplus(body, reading, result_of_word)
                   if not reading.lets_escape(place)})
