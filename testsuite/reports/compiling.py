"""What the tests of the compiler's reports share."""

import re
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from ..harness.builds import Site, read_sites
from ..harness.process import Result, run
from ..harness.settings import GCCGO, PLUGIN, ROOT

SAMPLES = Path(__file__).parent / "samples"
TEXTBOOK = ROOT / "testsuite/textbook/textbook.go"


def argument(text: str) -> str:
    return f"-fplugin-arg-escape-{text}"


class CompilerTest(unittest.TestCase):
    """Each test has a folder of its own, in which it runs the compiler."""

    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory(" a folder")))

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_bytes(text.encode(errors="surrogateescape"))
        return name

    def attempt(self, *arguments: str | Path) -> Result:
        return run([GCCGO, f"-fplugin={PLUGIN}", *arguments], self.folder,
                   environment={"LC_ALL": "C.UTF-8"})

    def compile(self, *arguments: str | Path) -> str:
        result = self.attempt(*arguments)
        self.assertEqual(result.status, 0, result.output)
        return result.output

    def messages(self, source: str | Path, *flags: str, key: str = "m") -> list[str]:
        """The report's lines, without the file's name."""
        printed = self.compile("-S", argument(key), source, *flags)
        return re.sub(re.escape(f"{source}:"), "", printed).splitlines()

    def sites(self, source: str | Path, *flags: str) -> list[Site]:
        with TemporaryDirectory() as reports:
            self.compile(argument(f"json={reports}"), source, *flags)
            return read_sites(Path(reports))
