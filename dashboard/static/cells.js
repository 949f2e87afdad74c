// Choosing a cell on the Tables page. The choice is the address's `cell`. It is marked here at once,
// in the table and on the page, while the server works out what is said about it.
export default function () {
  if (window.crossfootChoosesCells) return;
  window.crossfootChoosesCells = true;
  document.addEventListener("click", chooseClicked);
  document.addEventListener("keydown", chooseNeighbour);
  addEventListener("popstate", mark);
  new MutationObserver(mark).observe(document.querySelector(".stApp"), { childList: true, subtree: true });
  mark();
}

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function chooseClicked(event) {
  const cell = event.target.closest(".pane[data-table] [data-ref]");
  if (cell) choose(cell);
  if (event.target.closest(".st-key-formula-list a")) {
    document.querySelector(".formula-bar").scrollIntoView({ behavior: "smooth" });
  }
}

function chooseNeighbour(event) {
  const pane = event.target.closest?.(".pane[data-table]");
  if (!pane || !STEPS[event.key] || event.altKey || event.metaKey) return;
  const cells = [...pane.querySelectorAll("[data-ref]")];
  const chosen = pane.querySelector(".chosen");
  const [down, right] = STEPS[event.key];
  const isOnTheWay = (cell) => {
    const [from, to] = [position(chosen), position(cell)];
    return Math.sign(to.row - from.row) === down && Math.sign(to.column - from.column) === right;
  };
  const next = chosen ? cells.filter(isOnTheWay).at(down + right > 0 ? 0 : -1) : cells[0];
  event.preventDefault();
  if (next) choose(next);
}

function position(cell) {
  const [, letters, row] = cell.dataset.ref.match(/(\D+)(\d+)/);
  return { row: Number(row), column: parseInt(letters, 36) };
}

// It replaces the history's entry, so that Back leaves the table in one step.
function choose(cell) {
  const address = new URL(location);
  address.searchParams.set("table", cell.closest(".pane").dataset.table);
  address.searchParams.set("cell", cell.dataset.ref);
  history.replaceState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

function mark() {
  const parameters = new URLSearchParams(location.search);
  for (const pane of document.querySelectorAll(".pane[data-table]")) {
    const ref = (parameters.get("table") === pane.dataset.table && parameters.get("cell")) || "";
    if (pane.dataset.marked === ref) continue;
    pane.dataset.marked = ref;
    const [told, ...others] = JSON.parse(pane.dataset.operands)
      .filter(([result]) => result === ref)
      .map(([, operands]) => operands);
    const [operands, otherOperands] = [new Set(told), new Set(others.flat())];
    for (const cell of pane.querySelectorAll("[data-ref]")) {
      cell.classList.toggle("chosen", cell.dataset.ref === ref);
      cell.classList.toggle("operand", operands.has(cell.dataset.ref));
      cell.classList.toggle("other-operand", otherOperands.has(cell.dataset.ref));
    }
    const first = pane.querySelector(".chosen") ?? pane.querySelector(".suspect") ?? pane.querySelector(".queried");
    if (first) reveal(first, pane);
  }
}

// Scrolls the pane alone: scrollIntoView would move the whole page too.
function reveal(cell, pane) {
  const [it, frame] = [cell.getBoundingClientRect(), pane.getBoundingClientRect()];
  // The head and the labels stay in view, and may cover it.
  const head = cell.closest("tbody")?.previousSibling.getBoundingClientRect().bottom;
  const before = cell.closest("tr")?.querySelectorAll("td.label:has(~ .chosen)") ?? [];
  const labels = [...before].at(-1)?.getBoundingClientRect().right;
  if (it.top < (head ?? frame.top) - 1 || it.bottom > frame.bottom) {
    pane.scrollTop += it.top - frame.top - frame.height * 0.6;
  }
  if (it.left < (labels ?? frame.left) - 1 || it.right > frame.right) {
    pane.scrollLeft += it.left - frame.left - frame.width * 0.65;
  }
}
