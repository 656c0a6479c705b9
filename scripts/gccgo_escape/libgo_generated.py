"""Makes the Go files that libgo's own build generates for the packages that we rebuild."""

import re
from collections.abc import Sequence
from pathlib import Path

from .system import output_of

# Package: the headers that declare the C functions which it marks "extern-sysinfo".
SYSTEM_HEADERS = {"os": ["dirent.h"], "os/user": ["grp.h", "pwd.h"]}
SYSTEM_MACROS = ["-D_GNU_SOURCE", "-D_LARGEFILE_SOURCE", "-D_FILE_OFFSET_BITS=64"]


def architecture_sizes(libgo: Path) -> str:
    """The table in which go/types looks up word sizes and alignments."""
    names, = re.findall(r'(?m)^ALLGOARCH="(.*)"', (libgo / "configure.ac").read_text())
    rows = []
    for name in names.split():
        word, alignment = (output_of(["sh", "goarch.sh", name, key], libgo).strip()
                           for key in ("ptrsize", "maxalign"))
        rows.append(f'\t"{name}": {{{word}, {alignment}}},\n')
    return f"package types\n\nvar gccgoArchSizes = map[string]*StdSizes{{\n{''.join(rows)}}}\n"


def link_names(gccgo: Path, libgo: Path, package: str, files: Sequence[Path], folder: Path) -> str:
    """Binds C functions to the symbols that the system's headers choose, such as readdir64."""
    includes = [f"--include={header}" for header in SYSTEM_HEADERS[package]]
    output_of([gccgo, "-xc", *SYSTEM_MACROS, *includes, "-fdump-go-spec=gen-sysinfo.go", "-S",
               "-o", "/dev/null", "/dev/null"], folder)
    return output_of(["awk", "-v", f"package={Path(package).name}", "-f",
                      libgo / "mklinknames.awk", *files], folder)


def generate(gccgo: Path, libgo: Path, package: str, files: Sequence[Path],
             folder: Path) -> list[Path]:
    """Writes what PACKAGE needs besides FILES into FOLDER, and returns the new files."""
    if package == "go/types":
        name, text = "gccgosizes.go", architecture_sizes(libgo)
    elif package in SYSTEM_HEADERS and (libgo / "mklinknames.awk").exists():
        name, text = "linknames.go", link_names(gccgo, libgo, package, files, folder)
    else:
        return []
    (folder / name).write_text(text)
    return [folder / name]
