"""Compares what the plugin believes of the stock standard library with what its bodies do.

The belief comes from a function's esc: notes or from a model, by way of print_readings, which is
the argument.  The body's summary comes from the library rebuilt with the plugin.  Whatever the
summary has and the belief lacks is a failure, unless harmless.toml explains it.
"""

import os
import re
import subprocess
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gccgo_escape.libgo import Library
from gccgo_escape.libgo_stock import export_data
from gccgo_escape.system import Failure
from gccgo_escape.toolchain import find_toolchain
from testsuite.harness.settings import GCCGO, PLUGIN, matches, selected
from testsuite.harness.tally import Outcome, report
from testsuite.notes.effects import Effects, disagreements, split_functions
from testsuite.notes.signatures import Package, Signature

# Summaries are the same at every level.
CHEAP_FLAGS = "-O0 -g0"
# VALUE_WORD_LIMIT: the plugin merges the words of a larger value.
WORD_LIMIT = 16


class Excuse(NamedTuple):
    name: str
    kinds: list[str]
    functions: list[str]
    reason: str


class Function(NamedTuple):
    signature: Signature
    heading: str
    body: Effects

    def call(self) -> str:
        """As print_readings takes it."""
        symbol, argument_count, _, result_count, _ = self.signature
        slots = " ".join(slot.replace(".", " ") for slot in self.body.slots)
        return f"{symbol} {argument_count} {result_count} {slots}\n"

    def words_agree(self) -> bool:
        words = self.signature.argument_words + len(self.signature.result_of_word)
        return words > WORD_LIMIT or re.search(rf" words {words}\b", self.heading) is not None


def read_excuses() -> list[Excuse]:
    table = tomllib.loads(Path(__file__).with_name("harmless.toml").read_text("utf-8"))
    return [Excuse(name, **fields) for name, fields in table.items()]


def functions_of(library: Library, package: str) -> Iterator[Function]:
    compiled = library.folder / "import" / f"{package}.gox"
    summaries = split_functions(os.fsdecode(compiled.read_bytes()))
    stock = export_data(library.stock.folder / "import" / f"{package}.gox")
    for signature in Package(package, stock).signatures():
        if lines := summaries.get(signature.symbol):
            yield Function(signature, lines[0], Effects(lines))


def read_beliefs(reader: str, library: Library, functions: list[Function]) -> dict[str, list[str]]:
    return split_functions(subprocess.run(
        [reader, library.stock.archive], input="".join(map(Function.call, functions)),
        stdout=subprocess.PIPE, text=True, check=True).stdout)


def judge(function: Function, belief: Effects, excuses: list[Excuse],
          used: Counter[str]) -> Outcome:
    symbol = function.signature.symbol
    if not function.words_agree():
        return Outcome("FAIL", symbol, f"{function.signature} does not fit: {function.heading}")
    problems = []
    for kind, place in disagreements(function.body, belief, function.signature.result_of_word):
        excuse = next((excuse for excuse in excuses
                       if matches(kind, excuse.kinds) and matches(symbol, excuse.functions)), None)
        if excuse:
            used[excuse.name] += 1
        else:
            problems.append(f"{place} {kind}")
    return Outcome("FAIL" if problems else "PASS", symbol, "\n".join(problems))


def main(reader: str) -> int:
    os.environ["GCCGO_ESCAPE_LIBGO_FLAGS"] = CHEAP_FLAGS
    library = Library(find_toolchain(GCCGO, plugin=str(PLUGIN)))
    packages = sorted(filter(selected, library.stock.rebuildable))
    library.build(packages)
    functions = [function for package in packages for function in functions_of(library, package)]
    beliefs = read_beliefs(reader, library, functions)
    excuses = read_excuses()
    used = Counter({excuse.name: 0 for excuse in excuses})
    outcomes = [judge(function, Effects(lines), excuses, used) for function in functions
                if (lines := beliefs.get(function.signature.symbol))]
    for name, count in used.items():
        print(f"{count:5} harmless: {name}")
    return report(outcomes)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1]))
    except Failure as failure:
        sys.exit(f"escape: {failure}")
