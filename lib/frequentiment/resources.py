"""Where the notebooks, book sources and data are: inside a wheel, or atop the checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "compendium" if (PACKAGE / "compendium").is_dir() else PACKAGE.parents[1]
DATA = ROOT / "data"
