"""Compares the verdicts with gc's, line by line, on the tests of gc's own escape analysis."""

import os
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from gccgo_escape.comparison import Row, make_rows
from gccgo_escape.gc_verdicts import read_verdicts
from gccgo_escape.go_source import Place, Sources
from gccgo_escape.package_reports import Package, read_records

from ..harness.process import in_parallel, run
from ..harness.settings import GCCGO, PLUGIN, require, selected
from ..outside.go_tests import GO_TESTS

GC = Path(os.environ["GC_1_19"])
LEAST_COVERED, MOST_WORSE = 0.95, 0.02


def compare(path: Path) -> list[Row]:
    with TemporaryDirectory() as folder:
        theirs = run([GC, "tool", "compile", "-p", "p", "-m", "-l", path], Path(folder))
        command: list[str | Path] = [GCCGO, "-S", path]
        ours = run([*command, f"-fplugin={PLUGIN}", "-fplugin-arg-escape-json=."], Path(folder))
        if ours.status != 0 and run(command, Path(folder)).status == 0:
            raise SystemExit(ours.output)
        if theirs.status != 0 or ours.status != 0:
            print(f"{path.name}: left out, as {'gc' if theirs.status else GCCGO} rejects it")
            return []
        package = Package(Sources("p", [path]), *read_records(folder, path.name), [])
    return make_rows(package, read_verdicts(theirs.output, package.sources))


def judge_line(rows: list[Row]) -> str:
    """Neither compiler allocates read-only data, whatever gc's message says of it."""
    if not any(row.records for row in rows):
        return "missing"
    outcomes = {row.outcome for row in rows
                if not any(record.get("read_only") for record in row.records)}
    return next((each for each in ("worse", "better") if each in outcomes), "agree")


def show(outcome: str, place: Place, rows: list[Row]) -> None:
    for row in rows:
        if outcome in ("missing", row.outcome):
            ours = [f"{record.get('message') or record['verdict']} [{record['reason']}]"
                    for record in row.records]
            print(f"{outcome}: {place.file.name}:{place.line}: gc: {'; '.join(row.gc_messages)}"
                  f" | {row.plugin}: {'; '.join(ours)}")


def main() -> int:
    require([(GO_TESTS, "golang-1.19-src"), (GC, "golang-1.19-go")])
    paths = [path for path in sorted(GO_TESTS.glob("escape*.go")) if selected(path.name)]
    by_line: dict[Place, list[Row]] = defaultdict(list)
    for rows in in_parallel(compare, paths):
        for row in rows:
            by_line[row.place].append(row)
    outcomes = {place: judge_line(rows) for place, rows in by_line.items()
                if any(row.gc_messages for row in rows)}
    if not outcomes:
        raise SystemExit("escape: no line to compare")
    for place, outcome in outcomes.items():
        if outcome in os.environ.get("SHOW", "").split():
            show(outcome, place, by_line[place])
    shares = {}
    for outcome in ("agree", "better", "worse", "missing"):
        count = list(outcomes.values()).count(outcome)
        shares[outcome] = count / len(outcomes)
        print(f"{outcome:8}{count:6} of {len(outcomes)} lines, {shares[outcome]:.1%}")
    return 0 if 1 - shares["missing"] >= LEAST_COVERED and shares["worse"] <= MOST_WORSE else 1


if __name__ == "__main__":
    sys.exit(main())
