"""The `explain` command."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from frequentiment.cli.options import LexiconFile, stdout
from frequentiment.errors import InputError
lazy from frequentiment.learned import explanation, storage


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Looking for garbage among the imports, and again on exit, would take a third of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@_no_garbage_collection()
def explain(
    text: Annotated[str, typer.Argument(help="One review, in quotes.", metavar="TEXT")],
    lexicon: LexiconFile = None,
    terms: Annotated[bool, typer.Option("--terms", help="Also list every term found.")] = False,
) -> None:
    """Show a text's sentiment, and the phrases that decide it."""
    if lexicon is not None and lexicon.is_file() and storage.is_wordlist(lexicon):
        raise InputError(f"{lexicon} is not a lexicon from `fit`. Only `score` takes a word list.")
    found = explanation.explain(storage.read_lexicon(lexicon or storage.PRETRAINED), text)
    stdout.print(found)
    if terms:
        stdout.print("", found.term_table(), sep="\n")
