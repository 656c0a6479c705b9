"""Copies libgo's source, as the installed compiler was built from it, into a folder."""

import os
import shutil
from pathlib import Path

from .system import Failure, output_of

DEBIAN_SOURCES = Path("/usr/src")


def copy_from_tree(tree: Path, version: str, folder: Path) -> None:
    """Makes FOLDER/libgo from a GCC source tree."""
    version_file = tree / "gcc" / "BASE-VER"
    if not version_file.is_file() or not (tree / "libgo").is_dir():
        raise Failure(f"{tree} is not a GCC source tree: it needs gcc/BASE-VER and libgo/")
    found = version_file.read_text().strip()
    if found != version:
        raise Failure(f"{tree} holds GCC {found}, but the compiler is {version}")
    shutil.copytree(tree / "libgo", folder / "libgo")


def debian_source(version: str, banner: str) -> Path:
    """The folder of the gcc-N-source package, which must be of the compiler's own upload."""
    name = f"gcc-{version.partition('.')[0]}"
    changelog = DEBIAN_SOURCES / name / "debian" / "changelog"
    if not changelog.is_file():
        raise Failure(f"--libgo needs the compiler's source: install the Debian package "
                      f"{name}-source, or name a GCC tree with --gcc-source")
    upload = changelog.read_text().split(maxsplit=2)[1].strip("()")
    if f" {upload})" not in banner:
        raise Failure(f"{name}-source is version {upload}, but the compiler is {banner}: install "
                      "the same version of both, or name a GCC tree with --gcc-source")
    return DEBIAN_SOURCES / name


def debian_patches(source: Path) -> list[Path]:
    """The patches that Debian applies, in order.  It also ships some that it does not apply."""
    listing = output_of(["make", "--file=debian/rules.patch", "list-patches",
                         "--eval=list-patches: ; $(info patches: $(debian_patches))"], source)
    names = listing.partition("patches:")[2].partition("\n")[0].split()
    return [source / "debian" / "patches" / f"{name}.diff" for name in names]


def copy_from_debian(source: Path, folder: Path) -> None:
    """Makes FOLDER/libgo from Debian's archive and its patches to Go files."""
    archive, = source.glob("gcc-*.tar.*")
    output_of(["tar", "--extract", "--file", archive, "--no-same-owner", "--strip-components=1",
               "--wildcards", "--no-wildcards-match-slash", "*/libgo"], folder)
    changes = output_of(["filterdiff", "--include=*/libgo/go/*", *debian_patches(source)])
    if changes:
        (folder / "debian.diff").write_bytes(os.fsencode(changes))
        output_of(["patch", "--batch", "--strip=2", "--input=debian.diff"], folder)
