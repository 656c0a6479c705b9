"""A small Go module for the tests of compare and report, with source that is hard to show.

It is written at run time, as no editor or formatter would leave its bytes alone.
"""

import json
import os
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
PLUGIN = Path(os.environ.get("PLUGIN", CHECKOUT / "build" / "escape.so")).resolve()
MARKUP = "</script><!--<img src=x onerror=\\\"document.title='ran'\\\"> &amp; $data"

PLAIN = f"""package awkward

type pair struct{{ left, right *int }}

var Kept *int
var Text string

func keep(given *int) {{
    Kept = given // the end of the flow
}}

func Escapes() {{
    leaked := 1 // agree
    keep(&leaked)
}}

func ThroughPointer() int {{
    var holder pair
    pointer := &holder
    stored := 2 // better
    pointer.left = &stored
    return *holder.left
}}

func Markup(name string) {{
    Text = name + "{MARKUP}" // markup
}}
"""
WINDOWS = """\ufeffpackage awkward

// Neither \u2028 nor \f ends a line.
const raw = `
//line inside.y:1
`

func Größe() {
    größe := len(raw) // non-ASCII
    Kept = &größe
}
""".replace("\n", "\r\n")
GENERATED = """package awkward

//line grammar.y:40
func First() {
    Kept = new(int) // first renamed
}

//line grammar.y:40
func Second() {
    twice := 3 // second renamed
    Kept = &twice
}
"""
WORSE = """//go:build worse

package awkward

func Captured(start int) func() int { // worse
    return func() int { return start }
}
"""
PROFILED = """package awkward

import "testing"

func TestAllocate(t *testing.T) {
    for round := 0; round < 1000; round++ {
        Hot(round)
    }
}
"""
HOT = """package awkward

import "strings"

var Lists [][]*int

func Hot(round int) {
    Lists = [][]*int{nil} // warm
    for count := 0; count < 5; count++ {
        Lists[0] = make([]*int, 4) // hottest
    }
    Text = strings.Repeat("sixteen bytes...", 4) // in another package
}
"""
FILES = {"go.mod": "module example.org/awkward\n\ngo 1.17\n", "plain.go": PLAIN,
         "wíndows.go": WINDOWS, "generated.go": GENERATED, "worse.go": WORSE, "hot.go": HOT,
         "hot_test.go": PROFILED}


def place_of(comment: str) -> tuple[str, int]:
    """The file and the true line that end with this comment."""
    place, = ((name, number) for name, text in FILES.items()
              for number, line in enumerate(text.split("\n"), 1)
              if line.rstrip().endswith(f"// {comment}"))
    return place


class ModuleTest(unittest.TestCase):
    folder: Path
    environment: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        scratch = TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name).resolve() / "it's a föld er"
        cls.folder.mkdir()
        for name, text in FILES.items():
            (cls.folder / name).write_bytes(text.encode())
        cls.environment = os.environ | {
            "GCCGO_ESCAPE_CACHE": f"{scratch.name}/cache", "GOCACHE": f"{scratch.name}/go-cache",
            "GO111MODULE": "on", "GOPROXY": "off", "GOENV": "off", "GOFLAGS": "", "GC": ""}

    @classmethod
    def escape(cls, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [CHECKOUT / "scripts" / "gccgo-escape", "--plugin", PLUGIN, *arguments],
            cwd=cls.folder, env=cls.environment, capture_output=True, encoding="utf-8")
        if result.returncode != status or "Traceback" in result.stderr:
            raise AssertionError(f"{arguments} gave {result.returncode}:\n{result.stderr}")
        return result

    @classmethod
    def write_profiled_page(cls) -> Path:
        cls.escape("test", "-vet=off", "-memprofile=memory", "-memprofilerate=1")
        cls.escape("report", "--profile", "memory", "-o", "a page.html")
        return cls.folder / "a page.html"


def data_of(page: Path) -> Any:
    text = page.read_text("utf-8").partition('type="application/json">')[2]
    return json.loads(text.partition("</script>")[0])
