"""One job of scripts/survey: measures a package with and without the plugin, and prints JSON."""

import argparse
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from gccgo_escape import go_command
from gccgo_escape.system import Failure, digest, output_of, replacing
from gccgo_escape.toolchain import Toolchain, find_toolchain

GOPATH = Path("/usr/share/gocode")
SECONDS_ALLOWED = 600
# Examples run after the tests, and this file's comes last, so it sees the whole run's count.
COUNTER = """package {name}_test

import "runtime"

func Example_zzSurvey() {{
    var statistics runtime.MemStats
    runtime.ReadMemStats(&statistics)
    println("survey allocations", statistics.Mallocs)
    // Output:
}}
"""


class Measurement(NamedTuple):
    passed: list[str]
    allocations: int | None
    compile_seconds: float
    text_bytes: int


class Go(NamedTuple):
    """A go command, with the plugin or without."""
    command: Path
    environment: dict[str, str]

    def run(self, verb: str, *arguments: str | Path, flag: str = "-g") -> str:
        """FLAG goes to the compiler for the named package only."""
        return output_of([self.command, verb, f'-gccgoflags=-g "{flag}"', *arguments],
                         environment=self.environment)


def run_tests(go: Go, package: str, work: Path, flag: str) -> str:
    name = go.run("list", "-f", "{{.Name}}", package).strip()
    source = GOPATH / "src" / package
    (work / "counter.go").write_text(COUNTER.format(name=name))
    (work / "overlay.json").write_text(json.dumps(
        {"Replace": {str(source / "zz_survey_test.go"): str(work / "counter.go")}}))
    go.run("test", "-c", "-vet=off", "-overlay", work / "overlay.json", "-o", work / "test",
           package, flag=flag)
    # Tests may write beside their source.
    shutil.copytree(source, work / "source", ignore_dangling_symlinks=True)
    return os.fsdecode(subprocess.run(
        ["timeout", "-k", "5", str(SECONDS_ALLOWED), work / "test", "-test.v", "-test.short"],
        cwd=work / "source", stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT).stdout)


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(go: Go, package: str, work: Path, test_flag: str = "-g") -> tuple[Measurement, str]:
    output = run_tests(go, package, work, test_flag)
    # The imports are in the go command's cache by now, and a new flag keeps the package out of it.
    start = child_seconds()
    go.run("build", "-o", work / "package.a", package, flag=f"-frandom-seed={work.name}")
    seconds = child_seconds() - start
    text_bytes = int(output_of(["size", "--totals", work / "package.a"]).split("\n")[-2].split()[0])
    count = re.search(r"survey allocations (\d+)", output)
    passed = set(re.findall(r"(?<! )--- PASS: (\w+) ", output)) - {"Example_zzSurvey"}
    return Measurement(sorted(passed), int(count[1]) if count else None, seconds,
                       text_bytes), output


def measure_stock(toolchain: Toolchain, package: str, cache: Path) -> Measurement:
    sources = [path.read_bytes() for path in sorted((GOPATH / "src" / package).glob("*.go"))]
    key = digest(output_of([toolchain.gccgo.resolve(), "--version"]), COUNTER, package, *sources)
    record = cache / f"{key}.json"
    if not record.exists():
        go = Go(toolchain.go, os.environ | {"GCCGO": str(toolchain.gccgo)})
        with tempfile.TemporaryDirectory() as work, replacing(record) as partial:
            partial.write_text(json.dumps(measure(go, package, Path(work))[0]))
    return Measurement(*json.loads(record.read_text()))


def count_sites(records: Path, package: str) -> tuple[int, int]:
    """How many sites the plugin promoted outside the tests, and how many it could have."""
    placements = {site["id"]: site["placement"] for path in records.glob("*.json")
                  for site in json.loads(path.read_text())["sites"]
                  if Path(site["file"]).parent == GOPATH / "src" / package
                  and not site["file"].endswith("_test.go") and site["placement"] != "front-end"}
    return sum(placement != "heap" for placement in placements.values()), len(placements)


def survey(toolchain: Toolchain, package: str, cache: Path) -> bool:
    """Prints the package's record, and returns whether every test that passed still does."""
    stock = measure_stock(toolchain, package, cache)
    go = Go(toolchain.go, go_command.prepare(toolchain, "test", [package])[1])
    with tempfile.TemporaryDirectory() as name:
        records = Path(name) / "records"
        records.mkdir()
        ours, output = measure(go, package, Path(name), f"-fplugin-arg-escape-json={records}")
        promoted, sites = count_sites(records, package)
    lost = sorted(set(stock.passed) - set(ours.passed))
    print(json.dumps({"stock": stock._asdict(), "plugin": ours._asdict(), "lost": lost,
                      "promoted": promoted, "sites": sites, "output": output if lost else None}))
    return not lost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--gccgo", "--plugin", "--cache"):
        parser.add_argument(option, required=True)
    parser.add_argument("--libgo", action="store_const", const="static")
    parser.add_argument("--check", action="store_const", const=["check"], default=[])
    parser.add_argument("package")
    options = parser.parse_args()
    os.environ.update(GO111MODULE="off", GOPATH=str(GOPATH), GOFLAGS="")
    try:
        toolchain = find_toolchain(options.gccgo, plugin=options.plugin)
        toolchain = toolchain._replace(libgo=options.libgo).with_arguments(*options.check)
        return 0 if survey(toolchain, options.package, Path(options.cache)) else 1
    except Failure as failure:
        sys.exit(f"{options.package}: {failure}")


if __name__ == "__main__":
    sys.exit(main())
