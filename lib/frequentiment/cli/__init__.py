"""The `frequentiment` command. Each subcommand imports what it needs only when it runs."""

import sys

import typer

from frequentiment.cli import explain, fetch, fit, score, study
from frequentiment.errors import InputError

app = typer.Typer(
    help="Sentiment lexicons learned from star-rated reviews.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (study.book, study.study, fetch.fetch, fit.fit, score.score):
    app.command()(command)
# A text may start with a dash.
app.command(context_settings={"ignore_unknown_options": True})(explain.explain)


def main() -> None:
    """Run the command, turning a fault in the input into a short message."""
    try:
        app(prog_name="frequentiment")
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
