"""Writes the script that stands in for gccgo and turns the plugin on.

The go command gets it through GCCGO, so every package is compiled with the plugin and
-gccgoflags stays entirely the user's.
"""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from .system import cache_folder, digest, replacing
from .toolchain import PACKAGE_FOLDER, Toolchain, plugin_flags


def write_wrapper(toolchain: Toolchain, last_flags: Sequence[str] = ()) -> Path:
    """Returns a compiler that loads the plugin.  LAST_FLAGS follow the caller's arguments."""
    first_flags = [*plugin_flags(toolchain.plugin, toolchain.plugin_arguments),
                   f"-specs={PACKAGE_FOLDER / 'escape.specs'}"]
    body = (PACKAGE_FOLDER / "wrapper.sh").read_text().replace(
        '\nset -- "$@"\n', f'\nset -- {shlex.join(first_flags)} "$@" {shlex.join(last_flags)}\n')
    script = ("#!/bin/sh\n"
              f"compiler={shlex.quote(str(toolchain.gccgo))}\n"
              f"plugin={shlex.quote(str(toolchain.plugin))}\n\n{body}")
    path = cache_folder() / "compilers" / f"gccgo-{digest(script)}"
    if not path.exists():
        with replacing(path) as partial:
            partial.write_bytes(os.fsencode(script))
            partial.chmod(0o755)
    return path
