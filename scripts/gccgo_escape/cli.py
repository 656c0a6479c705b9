"""Reads the command line and hands it to a subcommand.

A subcommand is a line in SUBCOMMANDS and a module of this package, imported only when it is used,
with a function run(toolchain, subcommand, arguments) that returns the exit status.
go_command.prepare gives it a go command with the plugin on.
"""

import argparse
import importlib
from collections.abc import Sequence
from pathlib import Path

from .system import Failure, say
from .toolchain import Toolchain, find_toolchain

# Name: (module, help).
SUBCOMMANDS = {
    "build": ("go_command", "go build, with the plugin on for every package"),
    "test": ("go_command", "go test, likewise"),
    "run": ("go_command", "go run, likewise"),
    "install": ("go_command", "go install, likewise"),
    "env": ("go_command", "print the same settings as shell commands, for other build systems"),
    "compare": ("compare", "list each allocation's verdict beside gc's and stock gccgo's"),
    "report": ("page", "write the source, with verdicts and flows, as a web page"),
}
DUMP_OPTIONS = {"-fdump-ipa-escape": "dump", "-fdump-ipa-escape-details": "dump=details",
                "-fdump-ipa-escape-graph": "dump=graph"}
INTERRUPTED = 130


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gccgo-escape", allow_abbrev=False, usage="%(prog)s [OPTIONS] COMMAND [ARGUMENTS]",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        description="The go command, with allocations that are proved local moved to the stack.\n\n"
        "commands:\n" + "\n".join(f"  {name:9}{text}" for name, (_, text) in SUBCOMMANDS.items()),
        epilog="Options go before COMMAND.  Whatever follows it belongs to the command:\n"
        "  gccgo-escape --libgo -a check test -short ./...")
    add = parser.add_argument
    add("-a", "--arg", action="append", dest="plugin_arguments", default=[], metavar="KEY[=VALUE]",
        help="give the plugin an argument, such as m, m=2, check or json=DIR; may be repeated")
    for option, argument in DUMP_OPTIONS.items():
        add(option, action="append_const", dest="plugin_arguments", const=argument,
            help=f"the same as -a {argument}")
    add("--libgo", action="store_const", const="static",
        help="use a standard library rebuilt with the plugin, building what is missing of it")
    add("--libgo-shared", action="store_const", const="shared", dest="libgo",
        help="the same, but take the Go runtime from the system's shared libgo")
    add("--gcc-source", type=Path, metavar="DIR",
        help="the GCC source tree for --libgo (default: Debian's gcc-N-source)")
    add("--plugin", metavar="PATH", help="the plugin (default: the one built or installed)")
    add("--gccgo", metavar="CMD", help="the compiler (default: $GCCGO, else the plugin's)")
    add("--go", metavar="CMD", help="the go command (default: the one beside the compiler)")
    add("command", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    return parser


def chosen_toolchain(options: argparse.Namespace) -> Toolchain:
    toolchain = find_toolchain(options.gccgo, options.go, options.plugin)
    toolchain = toolchain._replace(libgo=options.libgo, gcc_source=options.gcc_source)
    return toolchain.with_arguments(*options.plugin_arguments)


def main(command_line: Sequence[str]) -> int:
    parser = make_parser()
    options = parser.parse_args(command_line)
    if not options.command or options.command[0] not in SUBCOMMANDS:
        problem = f"unknown command {options.command[0]!r}" if options.command else "no command"
        parser.error(f"{problem}: choose from {', '.join(SUBCOMMANDS)}")
    subcommand, *arguments = options.command
    module = importlib.import_module(f".{SUBCOMMANDS[subcommand][0]}", __package__)
    try:
        return int(module.run(chosen_toolchain(options), subcommand, arguments))
    except (Failure, OSError) as failure:
        say(str(failure))
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
