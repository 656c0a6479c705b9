"""Reads the verdicts in what gc's -m prints.  The wording is that of Go 1.19 to 1.26."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .go_source import Place, Sources

POSITION = re.compile(r"(?P<file>.+?):(?P<line>\d+)(?::(?P<column>\d+))?"
                      r"(?:\[(?P<true_file>.+?):(?P<true_line>\d+)(?::(?P<true_column>\d+))?\])?"
                      r": (?P<message>.*)")
CONSTANT = re.compile(r"""-?\.?\d[\w.]*([eE][-+]\d+)?|"(\\.|[^"\\])*"|'(\\.|[^'\\])+'|true|false""")

# Each message, the state that it reports, and the one kind that it can be about, if there is one.
MESSAGES = [
    (re.compile(r"moved to heap: (\w+)"), "heap", "variable"),
    (re.compile(r"leaking param: (\S+) to result \S+ level=-?\d+"), "to-result", "parameter"),
    (re.compile(r"leaking param content: (\S+)"), "content-leaks", "parameter"),
    (re.compile(r"leaking param: (\S+)"), "leaks", "parameter"),
    (re.compile(r"(.+) escapes to heap"), "heap", None),
    (re.compile(r"(.+) does not escape"), "stack", None),
]
# gc prints only the expression, which often leaves a choice of kinds.  The likeliest is first.
EXPRESSIONS = [
    (re.compile(r"append"), ("append",)),
    (re.compile(r"new\(.*\)|&.*\}"), ("new",)),
    (re.compile(r"make\(map\[.*\)|map\[.*\}"), ("map",)),
    (re.compile(r"make\(.*\)"), ("make-slice", "map", "box")),
    (re.compile(r"\.\.\. argument"), ("slice-literal",)),
    (re.compile(r"\[\].*\}"), ("slice-literal", "box")),
    (re.compile(r"func literal"), ("closure",)),
    (re.compile(r".* \+ .*|(string|\(?\[\](byte|rune)\)?)\(.*\)"), ("string", "box")),
    (re.compile(r".*\}"), ("box", "slice-literal", "map")),
    (re.compile(r".*\)"), ("box", "string")),
    (re.compile(r".*\.\w+"), ("box", "closure")),
    (re.compile(r".*"), ("box",)),
]


class GcVerdict(NamedTuple):
    place: Place
    column: int
    kinds: tuple[str, ...]
    expression: str
    state: str
    message: str


def read_message(place: Place, column: int, message: str) -> GcVerdict | None:
    for form, state, kind in MESSAGES:
        if not (match := form.fullmatch(message)):
            continue
        if CONSTANT.fullmatch(match[1]):
            # gc says that a constant escapes, and boxes it in read-only data.
            return GcVerdict(place, column, ("box",), match[1], "free", message)
        kinds = (kind,) if kind else next(
            kinds for shape, kinds in EXPRESSIONS if shape.fullmatch(match[1]))
        return GcVerdict(place, column, kinds, match[1], state, message)
    return None


def read_verdicts(printed: str, sources: Sources) -> Iterator[GcVerdict]:
    """Leaves out other messages, and those about code that is not in SOURCES."""
    for match in filter(None, map(POSITION.fullmatch, printed.split("\n"))):
        # The true position of cgo's output is in a temporary file.
        place = (sources.physical(match["true_file"] or "", int(match["true_line"] or 0))
                 or sources.physical(match["file"], int(match["line"])))
        column = int(match["true_column"] or match["column"] or 0)
        if place and (verdict := read_message(place, column, match["message"])):
            yield verdict
