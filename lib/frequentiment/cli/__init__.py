"""The `frequentiment` command. Each subcommand imports what it needs only when it runs."""

import signal
import sys

import typer

from frequentiment.cli import explain, fetch, fit, report, score, study
from frequentiment.cli.options import console
from frequentiment.errors import InputError

app = typer.Typer(
    help="Sentiment lexicons learned from star-rated reviews.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (study.book, study.study, fetch.fetch, fit.fit, score.score, report.report):
    app.command()(command)
# A text may start with a dash.
app.command(context_settings={"ignore_unknown_options": True})(explain.explain)


def main() -> None:
    """Run the command, turning a fault in the input into a short message."""
    for name in ("SIGTERM", "SIGHUP"):  # leave by an exception, so that scratch files are removed
        number = getattr(signal, name, None)  # Windows has no SIGHUP, and nohup ignores it
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="frequentiment")
    except (InputError, OSError) as error:
        console.print(f"Error: {error}")
        sys.exit(1)
