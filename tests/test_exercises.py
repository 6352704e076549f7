"""Each exercise's check, on its solution, on its blank cell and on the usual wrong answer."""

import itertools
import re

import pytest

from frequentiment.report.chapters import read_script, tags
from frequentiment.report.editions import CHAPTERS, PROJECT, starter

#: What to replace in a solution to make the usual slip, and some words of the hint that it needs.
SLIPS = {
    "1.1": ("260 // 2", "260", "two three-star reviews"),
    "1.2": ("3: 2", "3: 1", "twice as many"),
    "1.3": ("]), test)", "]), test[100:])", "Leave them in the test set"),
    "2.1": (" / (1 / 5)", "", "Divide each"),
    "2.2": ("(stars == s).mean()", "0.2", "not a fifth"),
    "2.3": (", stop_words=None", "", "no stop words"),
    "3.1": ("(0 + 1 / 2 + 0) / 3", "1 / 3", "the accuracy"),
    "3.2": ("f_at(model, train)", "f_at(model, test)", "test reviews chose"),
    "3.3": ("predicted[truth ==", "truth[predicted ==", "That is precision"),
    "4.1": ("sum(votes ==", "1 + sum(votes ==", "review 3"),
    "4.2": ("judges | ", "", "Keep the article"),
    "4.3": (
        "best / len(truth)",
        "sum(truth[it.index].value_counts(True).max() for _, it in groups) / len(groups)",
        "Count reviews",
    ),
    "5.1": ("1e6", "1e9", "gigabytes"),
    "5.2": (" + counts.shape[1]", "", "Add V"),
    "5.3": ("(1, 2)", "(2, 2)", "keep both"),
    "6.1": ("27 * 28 / (6 * 10)", "10 * 11 / (6 * 27)", "k is the number"),
    "6.2": ("wins + losses", "len(truth)", "favour neither"),
    "6.3": (
        "macro_f(truth[rows], second[rows])",
        "macro_f(truth[other := random.integers(len(rows), size=len(rows))], second[other])",
        "same resample",
    ),
    "7.1": ("-0.71", "0.71", "-p, not p"),
    "7.2": ("test[wrong]", "test", "gets wrong"),
    "7.3": ("!= model.predict(test.text)", "!= stars_to_labels(test.stars)", "not with the stars"),
}


def code_cells(source):
    return [cell for cell in read_script(source).cells if cell.cell_type == "code"]


@pytest.mark.parametrize("source", CHAPTERS, ids=lambda path: path.stem)
def test_each_check_passes_the_solution_and_hints_at_the_usual_slip(source):
    cells, names = code_cells(source), {}
    exec(cells[1].source.replace("study = open_study(globals())", ""), names)
    for cell in cells:  # the toy example, on which some exercises by hand draw
        if "five = five_reviews()" in cell.source:
            exec(cell.source, names)

    def marked(answer, check):
        exec(answer, names)
        return eval(check.source, names).html

    exercises = [pair for pair in itertools.pairwise(cells) if "solution" in tags(pair[0])]
    assert sum("def " in solution.source for solution, _ in exercises) >= 2
    for solution, check in exercises:
        right, wrong, hint = SLIPS[re.search(r"\d\.\d", check.source)[0]]
        assert "There is no answer so far" in marked(starter(solution).source, check)
        assert "Right." in marked(solution.source, check), check.source
        slipped = marked(solution.source.replace(right, wrong), check)
        assert "Not yet." in slipped and hint in slipped


def test_the_projects_solution_beats_the_ensemble_and_its_start_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for solved, verdict in [(False, "The ensemble is ahead"), (True, "Your method beats")]:
        names = {}
        for cell in code_cells(PROJECT):
            exec(
                starter(cell).source if "solution" in tags(cell) and not solved else cell.source,
                names,
            )
        assert verdict in names["check"]("project", names["comparison"]).html
