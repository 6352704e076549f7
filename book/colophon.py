# %% [markdown]
# # Colophon
#
# The chapters are jupytext scripts, run by papermill and joined by Jupyter Book. Every result in
# them is computed when the book is built. Figures use Okabe and Ito's colour-blind-safe palette,
# and MathJax sets the mathematics from a copy inside the site. Your browser draws the text in
# figures, so names show in any script. A figure's PDF needs a font for that script on the machine
# that builds the book; without one, it spells the name in Latin letters.
#
# The prose is under CC BY 4.0, and the code under GPL-3.0-or-later, because it uses Unidecode.
# Data keeps [its own terms](sources.md). To cite the book, use `CITATION.cff` in the repository,
# and cite [the article](references.md) too.

# %% tags=["parameters", "remove-cell"]
out = "out"

# %% tags=["remove-input"]
import pandas as pd

from frequentiment.report import exhibits
from frequentiment.report.page import table
from frequentiment.report.tables import by_domain
from frequentiment.study.results import Results


def facts(results):
    manifest = results.manifest
    minutes = by_domain(results["costs"], "seconds").sum().sum() / 60
    return (
        {name: str(manifest["parameters"][name]) for name in ("folds", "seed", "keep_duplicates")}
        | {
            "domains": len(results.domains),
            "processor minutes a fold": f"{minutes:.1f}",
        }
        | manifest["versions"]
        | {"hash of the library's source": manifest["code"][:12]}
    )


runs = {"Your run": facts(Results.load(out)), "The recorded run": facts(exhibits.recorded())}
table(pd.DataFrame(runs), "How the two runs in this book were made. Each run.json has the rest.")
