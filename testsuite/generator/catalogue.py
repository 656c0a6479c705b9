"""Loads the fragments of Go in forms/, from which programs are put together.

A form is some statements, after any declarations and a line `---`. In it, `<<a|b>>` is a choice
and `<<1..9>>` a number. `@name` is a name, which is a new one unless the form's file gives it a
meaning; only those with a capital are seen by other packages. These lines stand for more code:

    @observe X          adds everything that X, a @T, reaches to the checksum
    @fresh X            declares X as a new @T
    @trips_front_end    marks a construct that gccgo's own escape analysis miscompiles
"""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Shape:
    """A leaf type, or a container of any type."""

    weight: int
    type: str
    make: list[str]
    comparable: bool = False
    needs_comparable: bool = False
    declare: str = ""
    get: list[str] = field(default_factory=list)
    put: list[str] = field(default_factory=list)
    observe: list[str] = field(default_factory=list)
    touch: list[str] = field(default_factory=list)
    derive: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Family:
    """Forms that can take each other's place."""

    common: list[str]
    rare: list[str]


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "forms" / name).read_text(encoding="utf-8"))


LEAVES = {name: Shape(**table) for name, table in _load("leaves.toml").items()}
CONTAINERS = {name: Shape(**table) for name, table in _load("containers.toml").items()}
FLOWS = {name: Family(**table) for name, table in _load("flows.toml").items()}
SCOPES = {name: Family(**table) for name, table in _load("scopes.toml").items()}
