"""The `deludis` command. Each command imports what it needs, so that `--help` is quick."""

import os
import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from deludis import Error, __version__
from deludis.cli.options import Version
from deludis.cli.serve import serve
from deludis.kernel import compile_listeners

# In the order of the help. Each has a function `register`, which adds its commands.
_MODULES = (
    *("serve", "play", "catalogue", "coins", "engine", "match"),
    *("solve", "tables", "lab", "replay", "uci"),
)

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _name in _MODULES:
    if find_spec(f"deludis.cli.{_name}"):
        import_module(f"deludis.cli.{_name}").register(app)


@app.callback(invoke_without_command=True)
def _start(context: typer.Context, version: Version = False) -> None:
    """Play, explain and solve the games of Thomas Hyde's De Ludis Orientalibus (1694)."""
    if version:
        print(f"deludis {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


def _announce_compile() -> None:
    print("Compiling. Each part of the engine needs this once, for up to 30 s.", file=sys.stderr)


def main() -> None:
    compile_listeners.append(_announce_compile)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        app(prog_name="deludis")
    except Error as error:
        print(f"deludis: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
