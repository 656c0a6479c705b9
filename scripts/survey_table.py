"""Prints the table of scripts/survey from the jobs' results, which are in the current folder."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import Any

RATIOS = {"allocations": "allocations", "compile_seconds": "compile time", "text_bytes": "size"}
HEADINGS = ["package", "tests", "lost", "gained", "promoted", *RATIOS.values()]

Record = dict[str, Any]


def read_record(job: int) -> Record | None:
    path = Path(str(job), "stdout")
    text = path.read_text() if path.exists() else ""
    return json.loads(text) if text else None


def ratio_cell(records: Sequence[Record], measure: str) -> str:
    """The plugin's figure over stock's.  A test run that crashed has no count of allocations."""
    pairs = [(record["plugin"][measure], record["stock"][measure]) for record in records]
    ratios = [ours / stock for ours, stock in pairs if ours and stock]
    return f"{geometric_mean(ratios):.2f}" if ratios else "-"


def row(name: str, records: Sequence[Record]) -> list[str]:
    tests = sum(len(record["stock"]["passed"]) for record in records)
    lost = sum(len(record["lost"]) for record in records)
    gained = sum(len(record["plugin"]["passed"]) for record in records) - (tests - lost)
    promoted, sites = (sum(record[key] for record in records) for key in ("promoted", "sites"))
    return [name, str(tests), str(lost), str(gained), f"{promoted}/{sites}",
            *(ratio_cell(records, measure) for measure in RATIOS)]


def problem(job: int, record: Record | None) -> str | None:
    if record is None:
        return f"did not build or was not run; see {Path(str(job), 'stderr').absolute()}"
    if record["lost"]:
        return f"lost {', '.join(record['lost'])}; see {Path(str(job), 'stdout').absolute()}"
    return None if record["stock"]["passed"] else "no test passes with stock gccgo"


def print_table(rows: Sequence[Sequence[str]]) -> None:
    name_width, *widths = (max(map(len, column)) for column in zip(*rows))
    for name, *cells in rows:
        print(name.ljust(name_width), *map(str.rjust, cells, widths), sep="  ")


def main(packages: Sequence[str]) -> int:
    jobs = [(job, package, read_record(job)) for job, package in enumerate(packages, 1)]
    print_table([HEADINGS, *(row(package, [record]) for _, package, record in jobs if record),
                 row("all", [record for _, _, record in jobs if record])])
    failures = [f"FAIL: {package}: {text}" for job, package, record in jobs
                if (text := problem(job, record))]
    print(*failures, f"{len(jobs) - len(failures)} passed, {len(failures)} failed", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
