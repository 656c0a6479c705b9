"""Scores figures against a baseline, and prints them as tables."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import geometric_mean

# A value for each measure, such as "allocations".
Figures = dict[str, float]
# The figures of each build.
Row = dict[str, Figures]
OVERALL = "overall"
# These can be zero, so one is added to both sides of their ratios.
COUNTS = ("allocations", "bytes")


def ratios(row: Row, comparisons: Mapping[str, str], measures: Sequence[str]) -> Row:
    def ratio(build: str, measure: str) -> float:
        offset = int(measure in COUNTS)
        return (row[build][measure] + offset) / (row[comparisons[build]][measure] + offset)

    return {build: {measure: ratio(build, measure) for measure in measures}
            for build in comparisons}


def mean_row(rows: Iterable[Row]) -> Row:
    listed = list(rows)
    return {build: {measure: geometric_mean(row[build][measure] for row in listed)
                    for measure in figures} for build, figures in listed[0].items()}


def with_overall(scores: dict[str, Row]) -> dict[str, Row]:
    return scores | {OVERALL: mean_row(scores.values())}


def print_table(title: str, heads: Sequence[str], lines: Iterable[Sequence[str]],
                text_columns: int = 1) -> None:
    """Each line of a head is a line of the table's heading."""
    depth = max(head.count("\n") for head in heads)
    stacked = (("\n" * (depth - head.count("\n")) + head).split("\n") for head in heads)
    table = [*zip(*stacked), *lines]
    widths = [max(map(len, column)) for column in zip(*table)]
    print(f"\n{title}")
    for line in table:
        cells = (cell.ljust(width) if index < text_columns else cell.rjust(width)
                 for index, (cell, width) in enumerate(zip(line, widths)))
        print("  " + "  ".join(cells).rstrip(), flush=True)


def print_rows(title: str, rows: Mapping[str, Row], measures: Sequence[str],
               digits: int = 3) -> None:
    columns = [(measure, build) for measure in measures for build in next(iter(rows.values()))]
    print_table(title, ["", *(f"{measure}\n{build}" for measure, build in columns)],
                ([name, *(f"{row[build][measure]:.{digits}f}" for measure, build in columns)]
                 for name, row in rows.items()))


def print_scored(title: str, rows: dict[str, Row], comparisons: Mapping[str, str],
                 measures: Sequence[str]) -> dict[str, Row]:
    """Prints and returns each row's ratios, and their geometric mean."""
    scores = with_overall({name: ratios(row, comparisons, measures) for name, row in rows.items()})
    print_rows(f"{title}, against stock gccgo", scores, measures)
    return scores
