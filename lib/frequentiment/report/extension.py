r"""The Sphinx extension that gives tables, figures and equations their place in the site.

It numbers the exhibits that are not the article's (Table S1), moves their pictures and downloads
into files, lists them, and hands them to search.js. Any page can link to `#table-3`, to
`#eq-5` (a formula with `\tag{5}`), or to one page's copy, as in `#ten_domains-table-3`.
"""

import json
import re
from base64 import b64decode
from collections import Counter, defaultdict
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from frequentiment.report.names import unused

_LIST = '<div id="list-of-exhibits"></div>'
_INDEX = "exhibit-index.js"


@dataclass
class _Exhibit:
    anchor: str
    kind: str  #: "table", "figure", "equation" or "absent"
    number: str  #: empty until all pages are read, unless it is the article's
    title: str = ""
    words: str = ""


_found: dict[str, list[_Exhibit]] = defaultdict(list)


def _unpack(app: Sphinx, figure: Tag, anchor: str) -> str:
    """Move a figure's embedded files beside the pages, and return the words in its picture."""
    page, words = app.env.docname, ""
    folder = Path(app.outdir, "_exhibits", page)
    folder.mkdir(parents=True, exist_ok=True)
    for tag in figure.select("a[download], img"):
        attribute = "src" if tag.name == "img" else "href"
        name = anchor + (".svg" if tag.name == "img" else Path(str(tag["download"])).suffix)
        content = b64decode(str(tag[attribute]).partition(",")[2])
        (folder / name).write_bytes(content)
        tag[attribute] = quote(f"{'../' * page.count('/')}_exhibits/{page}/{name}")
        if tag.name == "img":
            words = unescape(" ".join(re.findall("<text[^>]*>([^<]*)", content.decode())))
    return words


def _rewrite(node: nodes.Element, text: str) -> None:
    node[:] = [nodes.Text(text)]


def _in_solution(node: nodes.Element | None) -> bool:
    return node is not None and ("tag_solution" in node["classes"] or _in_solution(node.parent))


def _read_exhibits(app: Sphinx, doctree: nodes.document) -> None:
    found, taken = _found[app.env.docname], set(doctree.ids)
    for node in doctree.findall(nodes.raw):
        if "<figure id=" not in node.astext():
            continue
        soup = BeautifulSoup(node.astext(), "html.parser")
        for figure in soup.select("figure[data-kind]"):
            figure["id"] = anchor = unused(str(figure["id"]), taken)
            taken.add(anchor)
            words = _unpack(app, figure, anchor)
            if _in_solution(node):
                continue
            (caption,) = figure.select("figcaption > span")
            number = "".join(tag.text for tag in figure.select("figcaption > strong")).rstrip(".")
            if not number:
                caption.insert_before(soup.new_tag("strong", attrs={"data-number": anchor}), " ")
            if figure.table and not figure.input:  # a whole lexicon would match every search
                words = figure.table.text
            title = re.split(r"(?<!Eq)\.(?: |$)", caption.text)[0]
            found.append(
                _Exhibit(anchor, str(figure["data-kind"]), number, title, f"{caption.text} {words}")
            )
        _rewrite(node, str(soup))


def _read_equations(app: Sphinx, doctree: nodes.document) -> None:
    for node in doctree.findall(nodes.math_block):
        if tag := re.search(r"\\tag\{(\d+)(?:\D+(\d+))?\}", node.astext()):
            for number in range(int(tag[1]), int(tag[2] or tag[1]) + 1):
                node["ids"].append(f"eq-{number}")
                _found[app.env.docname].append(
                    _Exhibit(f"eq-{number}", "equation", f"Eq. {number}")
                )
            node["nowrap"] = True  # Sphinx would wrap it in `split`, which allows no tag
            _rewrite(node, rf"\[{node.astext()}\]")


def _pages(env: BuildEnvironment) -> tuple[list[str], list[str]]:
    """Return the main pages in the book's order, and those under them: the domains'."""
    parents = {page: parent for page, (parent, *_) in env.collect_relations().items()}
    main = [page for page, parent in parents.items() if parent in (None, env.config.root_doc)]
    return main, [page for page in parents if page not in main]


def _number_and_index(app: Sphinx, env: BuildEnvironment) -> None:
    labels, counts, index = env.domaindata["std"], Counter[str](), []
    for page in [page for pages in _pages(env) for page in pages]:
        for each in _found[page]:
            if not each.number:
                counts[each.kind] += 1
                each.number = f"{each.kind.capitalize()} S{counts[each.kind]}"
            whole = re.sub(r"(?<=\d)a$", "", each.anchor)  # Figure 8 starts at 8a
            for label in (each.anchor, whole, f"{page}-{each.anchor}", f"{page}-{whole}"):
                labels["anonlabels"].setdefault(label, (page, each.anchor))
                labels["labels"].setdefault(label, (page, each.anchor, env.titles[page].astext()))
            words = " ".join(re.sub(r"(?<!\S)[-+−]?[\d.,%]+(?!\S)", "", each.words).split())
            index.append(vars(each) | {"page": page, "words": words})
    Path(app.outdir, "_static").mkdir(parents=True, exist_ok=True)
    Path(app.outdir, "_static", _INDEX).write_text(f"const EXHIBITS = {json.dumps(index)};\n")


def _list(env: BuildEnvironment) -> str:
    html = ""
    for page in _pages(env)[0]:
        items = [
            f'<li><a href="{page}.html#{each.anchor}">{each.number}</a>. {escape(each.title)}</li>'
            for each in _found[page]
            if each.kind != "equation"
        ]
        if items:
            html += (
                f"<dt>{escape(env.titles[page].astext())}</dt><dd><ul>{''.join(items)}</ul></dd>"
            )
    return f'<dl id="list-of-exhibits">{html}</dl>'


def _fill_in(app: Sphinx, doctree: nodes.document, page: str) -> None:
    numbers = {each.anchor: each.number for each in _found[page]}
    blank = re.compile('<strong data-number="([^"]+)">')
    for node in doctree.findall(nodes.raw):
        html = blank.sub(lambda match: f"<strong>{numbers[match[1]]}.", node.astext())
        _rewrite(node, html.replace(_LIST, _list(app.env)) if _LIST in html else html)


def _mend_theme(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    # The theme prints this title unescaped, and a domain's name is a user's text.
    context["pagetitle"] = escape(context.get("pagetitle", ""))
    # Jupyter Book adds Thebe, which this book does not use, twice: an error in every console.
    scripts = context["script_files"]
    scripts[:] = [js for js in scripts if "thebe" not in f"{js.filename} {js.attributes}"]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _read_exhibits)
    app.connect("doctree-read", _read_equations)
    app.connect("env-updated", _number_and_index, priority=900)
    app.connect("doctree-resolved", _fill_in)
    app.connect("html-page-context", _mend_theme, priority=900)
    app.add_js_file(_INDEX)
