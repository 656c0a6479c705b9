"""Pairs the plugin's records with gc's verdicts, and judges each pair.

The compilers disagree on columns and on how to spell an expression, so a pair needs only the same
line and kind.  Spelling and order decide among several.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from .gc_verdicts import GcVerdict
from .go_source import Place
from .package_reports import Package, Record

# What each state costs.  gc's runtime, like `static`, boxes small numbers without allocating.
COSTS = {"free": 0, "stack": 0, "slot": 0, "arena": 0, "caller-arena": 1, "sunk": 1, "static": 2,
         "heap": 2, "no-leak": 0, "to-result": 1, "content-leaks": 2, "leaks": 3}
OUTCOMES = ("agree", "better", "worse", "unmatched")
# gc 1.19 puts the box of an argument on the line where its call opens, up to so many lines above.
CALL_LINES = 8


@dataclass
class Row:
    """A site or a parameter.  Each compiler's state is None if it has no verdict."""

    place: Place
    column: int
    kind: str
    expression: str
    gc: str | None = None
    gccgo: str | None = None
    plugin: str | None = None
    gc_messages: list[str] = field(default_factory=list)
    # A site has one.  A parameter has one for each way in which it leaks.
    records: list[Record] = field(default_factory=list)
    # Where a profile finds it, which in a statement of several lines may be elsewhere.
    code_place: Place | None = None

    @property
    def outcome(self) -> str | None:
        """A call is no site of its own: its callee's sites count, as `caller-arena`."""
        if self.kind == "call":
            return None
        if self.gc is None or self.plugin is None:
            return "unmatched"
        gain = COSTS[self.gc] - COSTS[self.plugin]
        return "better" if gain > 0 else "worse" if gain < 0 else "agree"

    def take(self, verdict: GcVerdict) -> None:
        state = verdict.state
        if self.kind == "parameter" and state == "stack":
            state = "no-leak"
        self.gc = "free" if self.plugin == "free" else costlier(self.gc, state)
        self.gc_messages.append(verdict.message)


def costlier(known: str | None, state: str) -> str:
    return state if known is None or COSTS[state] > COSTS[known] else known


def site_rows(package: Package) -> Iterator[Row]:
    for site in package.sites:
        if not (place := package.sources.logical(site["file"], site["line"], site["expression"])):
            continue
        row = Row(place, site["column"], site["kind"], site["expression"], records=[site],
                  code_place=Place(place.file, place.line + site["code_line"] - site["line"]))
        if site["read_only"] or site["reason"] == "zero-size":
            row.gccgo = row.plugin = "free"
        elif site["placement"] == "front-end":
            row.gccgo = row.plugin = "stack"
        else:
            row.gccgo, row.plugin = "heap", site["placement"]
        yield row


def leak_state(parameter: Record) -> str:
    if parameter["leak"] in ("none", "result"):
        return "no-leak" if parameter["leak"] == "none" else "to-result"
    return "content-leaks" if parameter["level"] > 0 else "leaks"


def parameter_rows(package: Package) -> Iterable[Row]:
    rows: dict[tuple[Place, int, str], Row] = {}
    for parameter in package.parameters:
        name, column = parameter["name"], parameter["column"]
        if place := package.sources.logical(parameter["file"], parameter["line"], name):
            row = rows.setdefault((place, column, name), Row(place, column, "parameter", name))
            row.records.append(parameter)
            row.plugin = costlier(row.plugin, leak_state(parameter))
    return rows.values()


def spelling(expression: str) -> str:
    """gc adds parentheses and spaces, and leaves out a literal's elements."""
    return re.sub(r"[\s()]|\{.*\}", "", expression, flags=re.DOTALL)


def same_parameter(row: Row, verdict: GcVerdict) -> bool:
    """`p does not escape` is about a parameter the first time, and after that about a box."""
    return row.kind == "parameter" and row.expression == verdict.expression and (
        verdict.kinds == ("parameter",) or verdict.state == "stack" and row.gc is None)


def same_kind(row: Row, verdict: GcVerdict) -> bool:
    return row.gc is None and row.kind in verdict.kinds


def same_spelling(row: Row, verdict: GcVerdict) -> bool:
    return same_kind(row, verdict) and spelling(row.expression) == spelling(verdict.expression)


def alike(row: Row, verdict: GcVerdict) -> bool:
    """Two names that differ are two things, and a constant is not a value that needs a box."""
    return (same_kind(row, verdict) and row.kind not in ("variable", "parameter")
            and (verdict.state != "free" or row.gccgo != "heap"))


def pair(verdicts: Iterable[GcVerdict], rows_at: dict[Place, list[Row]],
         fits: Callable[[Row, GcVerdict], bool]) -> list[GcVerdict]:
    """Gives each verdict to the first row that fits, and returns those that found none."""
    left = []
    for verdict in verdicts:
        if row := next((row for row in rows_at[verdict.place] if fits(row, verdict)), None):
            row.take(verdict)
        else:
            left.append(verdict)
    return left


def add_gc_verdicts(rows: list[Row], verdicts: Iterable[GcVerdict]) -> None:
    by_line: dict[Place, list[Row]] = defaultdict(list)
    by_code_line: dict[Place, list[Row]] = defaultdict(list)
    by_line_above: dict[Place, list[Row]] = defaultdict(list)
    for row in rows:
        for distance in range(1, CALL_LINES + 1 if row.kind == "box" else 0):
            by_line_above[Place(row.place.file, row.place.line - distance)].append(row)
        by_line[row.place].append(row)
        by_code_line[row.code_place or row.place].append(row)
    left = sorted(verdicts, key=lambda verdict: (verdict.place, verdict.column))
    for fits in (same_parameter, same_spelling, alike):
        left = pair(pair(left, by_line, fits), by_code_line, fits)
    left = pair(left, by_line_above, same_spelling)
    for row in rows:
        # gc has no message for a variable that stays on the stack.
        if row.kind == "variable" and row.gc is None:
            row.gc = "free" if row.plugin == "free" else "stack"
    for verdict in left:
        rows.append(Row(verdict.place, verdict.column, verdict.kinds[0], verdict.expression))
        rows[-1].take(verdict)


def in_order(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.place, row.column))


def make_rows(package: Package, verdicts: Iterable[GcVerdict] | None) -> list[Row]:
    rows = in_order([*site_rows(package), *parameter_rows(package)])
    if verdicts is not None:
        add_gc_verdicts(rows, verdicts)
    return in_order(rows)


def totals(rows: Sequence[Row]) -> dict[str, int]:
    outcomes = Counter(row.outcome for row in rows)
    return {outcome: outcomes[outcome] for outcome in OUTCOMES} | {
        "only_gc": sum(row.outcome == "unmatched" and row.plugin is None for row in rows),
        "better_at_times": sum(row.outcome == "better" and row.plugin in ("caller-arena", "sunk")
                               for row in rows)}
