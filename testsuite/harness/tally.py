"""Judges a test that failed with the plugin, and counts a suite's outcomes."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

Verdict = Literal["PASS", "FAIL", "FLAKY", "UNSUPPORTED"]
RETRIES = 3


class Outcome(NamedTuple):
    verdict: Verdict
    name: str
    detail: str = ""


def judge_failure(passes_with_plugin: Callable[[], bool],
                  passes_without: Callable[[], bool]) -> Verdict:
    """The plugin is to blame if the failure comes back with it, and never shows without it."""
    if not all(passes_without() for _ in range(RETRIES)):
        return "UNSUPPORTED"
    return "FLAKY" if all(passes_with_plugin() for _ in range(RETRIES)) else "FAIL"


def report(outcomes: Iterable[Outcome]) -> int:
    """Prints the failures as they come, then the totals.  Returns the exit status."""
    counts: Counter[Verdict] = Counter()
    for verdict, name, detail in outcomes:
        counts[verdict] += 1
        if verdict in ("FAIL", "FLAKY"):
            lines = detail.encode(errors="backslashreplace").decode().splitlines()
            print(f"{verdict}: {name}", *lines[:20], sep="\n    ", flush=True)
    if counts["UNSUPPORTED"]:
        print(counts["UNSUPPORTED"], "left out because they fail without the plugin too")
    if counts["FLAKY"]:
        print(counts["FLAKY"], f"failed once, then passed {RETRIES} times")
    if not counts["PASS"] + counts["FAIL"]:
        print("No test ran.")
    print(f"{counts['PASS']} passed, {counts['FAIL']} failed")
    return 1 if counts["FAIL"] or not counts["PASS"] else 0
