"""The gccgo-escape command.  Start at cli.py."""
