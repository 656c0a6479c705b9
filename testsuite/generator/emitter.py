"""Expands forms into the lines of one program, and makes and reads values of any type."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from testsuite.generator.catalogue import LEAVES, Shape

# Each may import those before it.
PACKAGES = ("base", "lib", "main")
Directives = dict[str, Callable[["Block", str], object]]


@dataclass(frozen=True)
class Type:
    shape: Shape
    text: str
    held: "Type | None" = None
    names: dict[str, str] = field(default_factory=dict)

    @property
    def depth(self) -> int:
        return 1 + self.held.depth if self.held else 0


LEAF_TYPES = {name: Type(shape, shape.type) for name, shape in LEAVES.items()}


@dataclass(frozen=True)
class Value:
    name: str
    type: Type


@dataclass
class Block:
    """Statements of a function in PACKAGES[package], and the values that they can name."""

    package: int
    values: list[Value] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


class Emitter:
    def __init__(self, prefix: str, package_count: int) -> None:
        self.random = Random(0)
        self.declarations: list[list[str]] = [[] for _ in PACKAGES]
        self.trips_front_end = False
        self._prefix = prefix
        self._lowest_package = len(PACKAGES) - package_count
        self._name_count = 0

    def new_name(self, hint: str) -> str:
        """Names of one or two letters are for local variables only."""
        self._name_count += 1
        return f"{hint}{self._name_count}" + (self._prefix if len(hint) > 2 else "")

    def callee_package(self, block: Block) -> int:
        """Takes one random number however many packages there are."""
        choices = range(self._lowest_package, block.package + 1)
        return choices[int(self.random.random() * len(choices))]

    def _choose(self, match: re.Match[str]) -> str:
        if limits := re.fullmatch(r"(\d+)\.\.(\d+)", match[1]):
            return str(self.random.randint(int(limits[1]), int(limits[2])))
        alternatives: list[str] = match[1].split("|")
        return self.random.choice(alternatives)

    def _substitute(self, text: str, names: dict[str, str]) -> str:
        def name(match: re.Match[str]) -> str:
            if match[1] not in names:
                names[match[1]] = self.new_name(match[1])
            return names[match[1]]

        return re.sub(r"@(\w+)", name, text)

    def _emit(self, block: Block, text: str, names: dict[str, str], directives: Directives) -> None:
        for line in re.sub(r"<<(.*?)>>", self._choose, text).split("\n"):
            word, _, rest = line.strip().partition(" ")
            if word == "@trips_front_end":
                self.trips_front_end = True
            elif word in directives:
                directives[word](block, self._substitute(rest, names))
            elif word:
                if word == "func" and self.random.random() < 0.5:
                    block.lines.append("//go:noinline")
                block.lines.append(self._substitute(line.strip(), names))

    def expand(self, block: Block, form: str, subject: Type, names: dict[str, str], *,
               package: int | None = None, directives: Directives | None = None) -> str:
        """Appends FORM with SUBJECT as @T, and gives the name of its @r, if it has one."""
        names = {"T": subject.text, **names}
        directives = {
            "@observe": lambda where, text: self.observe(where, Value(text, subject)),
            "@fresh": lambda where, name: self.fresh(where, subject, name),
            **(directives or {}),
        }
        declarations, _, statements = form.rpartition("---\n")
        top_level = Block(self.callee_package(block) if package is None else package)
        self._emit(top_level, declarations, names, directives)
        self.declarations[top_level.package] += top_level.lines
        self._emit(block, statements, names, directives)
        return names.get("r", "")

    def apply(self, block: Block, forms: list[str], own: Type, **names: str) -> str:
        """Appends one of the forms of OWN's shape."""
        names = {**own.names, "C": own.text, **names}
        return self.expand(block, self.random.choice(forms), own.held or own, names)

    def container_type(self, shape: Shape, held: Type) -> Type:
        names = {"T": held.text}
        top_level = Block(self._lowest_package)
        self._emit(top_level, shape.declare, names, {})
        self.declarations[top_level.package] += top_level.lines
        return Type(shape, self._substitute(shape.type, names), held, names)

    def fresh(self, block: Block, wanted: Type, name: str = "") -> Value:
        names = {"r": name or self.new_name("r")}
        if wanted.held:
            names["v"] = self.fresh(block, wanted.held).name
        return Value(self.apply(block, wanted.shape.make, wanted, **names), wanted)

    def unwrap(self, block: Block, value: Value) -> Value:
        if not value.type.held:
            return value
        name = self.apply(block, value.type.shape.get, value.type, v=value.name)
        return Value(name, value.type.held)

    def observe(self, block: Block, value: Value) -> None:
        if not value.name.isidentifier():
            copy = self.new_name("seen")
            block.lines.append(f"{copy} := {value.name}")
            value = Value(copy, value.type)
        if value.type.shape.observe:
            self.apply(block, value.type.shape.observe, value.type, v=value.name)
        else:
            self.observe(block, self.unwrap(block, value))
