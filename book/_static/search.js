// Adds the tables, figures and equations (EXHIBITS, from report/extension.py) to Sphinx's search.
document.addEventListener("DOMContentLoaded", () => {
  const LEADING = 3; // exhibits that match by their words, and go before the pages
  const asHtml = (text) => new Option(text).innerHTML;
  const asText = (html) => new DOMParser().parseFromString(html, "text/html").body.textContent;
  const words = (text) => ` ${text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.join(" ") ?? ""}`;
  const plain = (text) => text.toLowerCase().replace(/[\s.]/g, "");

  // Sphinx fetches each page for its summary, which a browser refuses for a site on disk.
  if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

  function result({ page, number, title, anchor }) {
    const { titles, docnames } = Search._index;
    const text = asHtml(title ? `${number}. ${title}` : number);
    return [page, text, `#${anchor}`, titles[docnames.indexOf(page)], 0, page];
  }

  const searchPages = Search._performSearch;
  let escaped = false;
  Search._performSearch = (query, ...terms) => {
    // Sphinx drops a query's numbers, so only exhibits answer "Table 3", "fig. 8" or "Eq 5".
    const asked = plain(query).match(/^(tab|fig|eq)(?:le|ure|uation)?(s?\d+)([ab]?)$/);
    if (asked) {
      const number = new RegExp(`^${asked[1]}(le|ure)?${asked[2]}${asked[3] || "[ab]?"}$`);
      return EXHIBITS.filter((each) => number.test(plain(each.number))).map(result).reverse();
    }
    if (!escaped) {
      // Sphinx shows headings as HTML, and a domain's name is a user's text.
      const headings = Object.entries(Search._index.alltitles);
      Search._index.alltitles = Object.fromEntries(headings.map(([h, at]) => [asHtml(h), at]));
      escaped = true;
    }
    const pages = searchPages(query, ...terms).reverse(); // the best is last
    const phrase = words(query);
    const holds = (text) => phrase.trim() !== "" && words(text).includes(phrase);
    const found = EXHIBITS.filter((each) => each.kind !== "absent" && holds(each.words))
      .sort((a, b) => holds(b.title) - holds(a.title))
      .map(result);
    const named = pages.filter(([, title]) => holds(asText(title)));
    const others = pages.filter((page) => !named.includes(page));
    return [...named, ...found.slice(0, LEADING), ...others, ...found.slice(LEADING)].reverse();
  };
});
