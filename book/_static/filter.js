// Narrows a searchable table to the rows whose term holds what was typed.
document.addEventListener("input", ({ target }) => {
  if (!target.matches(".computed input.filter")) return;
  const wanted = target.value.trim().toLowerCase();
  for (const row of target.closest("figure").querySelectorAll("tbody tr")) {
    row.hidden = !row.cells[0].textContent.includes(wanted);
  }
});
