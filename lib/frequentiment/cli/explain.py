"""The `explain` command."""

from typing import Annotated

import typer
from rich.console import Console

from frequentiment.cli.options import LexiconFile


def explain(
    text: Annotated[str, typer.Argument(help="One review, in quotes.", metavar="TEXT")],
    lexicon: LexiconFile = None,
) -> None:
    """Show a text's sentiment, and what each of its terms adds to the score."""
    from frequentiment.learned import explanation, storage

    model = storage.read_lexicon(lexicon or storage.PRETRAINED)
    Console().print(explanation.explain(model, text))
