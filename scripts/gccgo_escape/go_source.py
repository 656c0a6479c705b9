"""A package's source: its lines, and the way back to them from the positions that tools print."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

TOKEN = re.compile(r"""
    (?P<comment> //[^\n]* | /\*.*?\*/ )
  | (?P<string> `[^`]*` | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )
  | (?P<keyword> \b(?: break|case|chan|const|continue|default|defer|else|fallthrough|for|func|goto
                       |go|if|import|interface|map|package|range|return|select|struct|switch|type
                       |var )\b )""", re.VERBOSE | re.DOTALL)
# As gccgo reads it: the name ends at the first colon, and a column is ignored.
LINE_DIRECTIVE = re.compile(r"//line ([^:]*):([0-9]+)")


class Token(NamedTuple):
    kind: str
    text: str


class Place(NamedTuple):
    """A line as it stands in the file, whatever //line calls it."""

    file: Path
    line: int


def tokens(text: str) -> Iterator[Token]:
    """Cuts TEXT into comments, strings, keywords, and what lies between, whose kind is empty."""
    end = 0
    for match in TOKEN.finditer(text):
        yield Token("", text[end:match.start()])
        yield Token(match.lastgroup or "", match[0])
        end = match.end()
    yield Token("", text[end:])


def read_lines(path: Path) -> list[list[Token]]:
    """Only a line feed ends a line in Go."""
    text = path.read_bytes().decode("utf-8-sig", "replace").replace("\r\n", "\n")
    lines: list[list[Token]] = [[]]
    for token in tokens(text.removesuffix("\n")):
        for index, piece in enumerate(token.text.split("\n")):
            if index > 0:
                lines.append([])
            if piece:
                lines[-1].append(Token(token.kind, piece))
    return lines


class Sources:
    def __init__(self, import_path: str, files: Iterable[Path]) -> None:
        self.import_path = import_path
        self.lines = {path: read_lines(path) for path in files}
        self.by_name = {path.name: path for path in self.lines}
        # By the name and number that //line gives them, the lines and their distances from it.
        self.renamed: dict[tuple[str, int], list[tuple[int, Place]]] = defaultdict(list)
        self.first_directive: dict[Path, int] = {}
        for path in self.lines:
            self.follow_directives(path)

    def follow_directives(self, path: Path) -> None:
        name, first, distance = None, 0, 0
        for number, line in enumerate(self.lines[path], 1):
            if name is not None:
                self.renamed[name, first + distance].append((distance, Place(path, number)))
                distance += 1
            if line and line[0].kind == "comment" and (match := LINE_DIRECTIVE.match(line[0].text)):
                name, first, distance = PurePath(match[1]).name, int(match[2]), 0
                self.first_directive.setdefault(path, number)

    def text(self, place: Place) -> str:
        return "".join(token.text for token in self.lines[place.file][place.line - 1])

    def physical(self, name: str, line: int) -> Place | None:
        """NAME may be absolute, relative to any folder, or as -trimpath writes it."""
        path = self.by_name.get(PurePath(name).name)
        if path is None or not 1 <= line <= len(self.lines[path]):
            return None
        parts = tuple(part for part in PurePath(name).parts if part != "..")
        same = (path.parts[-len(parts):] == parts or name == f"{self.import_path}/{path.name}"
                or Path(name).resolve() == path.resolve())
        return Place(path, line) if same else None

    def logical(self, name: str, line: int, expression: str = "") -> Place | None:
        """Undoes //line.  Of several lines with one position, takes one that has EXPRESSION."""
        nearest_first = sorted(self.renamed.get((PurePath(name).name, line), []))
        candidates = [place for _, place in nearest_first]
        if place := self.physical(name, line):
            renamed = line > self.first_directive.get(place.file, line)
            candidates.insert(len(candidates) if renamed else 0, place)
        candidates.sort(key=lambda each: expression not in self.text(each))
        return candidates[0] if candidates else None
