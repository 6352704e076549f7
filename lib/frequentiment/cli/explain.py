"""The `explain` command."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console


def explain(
    text: Annotated[str, typer.Argument(help="One review, in quotes.", metavar="TEXT")],
    lexicon: Annotated[
        Path | None,
        typer.Option(
            metavar="LEXICON.json", help="A lexicon from `fit`; by default, the ready-made one."
        ),
    ] = None,
) -> None:
    """Show a text's sentiment, and what each of its terms adds to the score."""
    from frequentiment.learned import explanation, storage

    model = storage.read_lexicon(lexicon or storage.PRETRAINED)
    Console().print(explanation.explain(model, text))
