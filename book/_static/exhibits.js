// What frequentiment.report.page's figures and lexicons do. It needs nothing of the theme.
(() => {
  // A tap shows a figure at its full size, to be scrolled, and another puts it back.
  const enlarge = ({ target }) => {
    if (target.matches(".computed .picture img")) target.parentNode.classList.toggle("enlarged");
  };
  document.addEventListener("click", enlarge);
  document.addEventListener("keydown", (event) => event.key === "Enter" && enlarge(event));

  // A phone shows no scroll bars, so the caption says when a table goes on.
  const sizes = new ResizeObserver((changes) => {
    for (const { target: box } of changes) {
      const hidden = Math.max(box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight);
      box.classList.toggle("overflows", hidden > 2);
    }
  });
  document.addEventListener("DOMContentLoaded", () =>
    document.querySelectorAll(".computed .scrolls").forEach((box) => sizes.observe(box)),
  );

  // Reads a few typed words as article/tokeniser.py does. A test holds the two together.
  const tokenise = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .replace(/[’‘]/g, "'")
      .replace(/(?<=[a-z])(n't|'(s|m|d|ll|re|ve))\b/g, " $1")
      .replace(/\b(can(?=not\b)|(gim|lem)(?=me\b)|(gon|wan)(?=na\b)|got(?=ta\b))/g, "$1 ")
      .replace(/'/g, "")
      .match(/[a-z]+/g) ?? [];

  function whyAbsent(words, rules) {
    if (words.length > 3) return "a term has three words at most";
    if (words.length === 1 && words[0].length < rules.min_length)
      return `a single word needs ${rules.min_length} letters`;
    if (words.length === 1 && rules.stop_words?.includes(words[0]))
      return "it is a stop word, which counts only in a phrase";
    const share = +(100 * rules.min_share).toPrecision(3);
    return `it is in under ${share}% of the training reviews`;
  }

  const allRows = new Map(); // each search box's rows, in their first order

  function narrow(box) {
    const figure = box.closest("figure");
    const body = figure.querySelector("tbody");
    if (!allRows.has(box)) allRows.set(box, [...body.rows]);
    const typed = box.value.trim();
    const words = tokenise(typed);
    const wanted = words.join(" ");
    // The term itself, then terms with it as whole words, then terms with it inside a word.
    const rank = ({ cells: [{ textContent: term }] }) =>
      [term === wanted, ` ${term} `.includes(` ${wanted} `), term.includes(wanted)].indexOf(true);
    const rows = allRows.get(box);
    const found = [0, 1, 2].flatMap((place) => rows.filter((row) => rank(row) === place));
    body.replaceChildren(...(typed && !wanted ? [] : found));
    figure.querySelector(".scrolls").scrollTop = 0;

    const said = [];
    if (typed && !wanted) said.push("Terms hold only the letters a to z.");
    if (wanted && wanted !== typed.toLowerCase()) said.push(`Read as “${wanted}”.`);
    if (wanted && !found.some((row) => rank(row) === 0))
      said.push(`“${wanted}” is not a term: ${whyAbsent(words, JSON.parse(box.dataset.rules))}.`);
    if (wanted && found.length) said.push(`Terms that hold it: ${found.length}.`);
    figure.querySelector("[role=status]").textContent = said.join(" ");
  }

  // What was typed is kept with the visit, so it is there again after Back.
  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".computed input.filter")) return;
    narrow(target);
    history.replaceState({ ...history.state, [target.closest("figure").id]: target.value }, "");
  });
  addEventListener("pageshow", () => {
    for (const box of document.querySelectorAll(".computed input.filter")) {
      box.value = history.state?.[box.closest("figure").id] ?? box.value;
      if (box.value) narrow(box);
    }
  });
})();
