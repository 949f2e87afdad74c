// Follows links between views without loading the page anew. Streamlit shows whatever the address
// says when the history moves, so a link is a new entry and the event that Back would send.
export default function () {
  if (window.crossfootListens) return;
  window.crossfootListens = true;
  document.addEventListener("click", followLink);
  document.body.dataset.listening = "";
}

function followLink(event) {
  const link = event.target.closest(":is(.stHtml, .stGraphVizChart) a[*|href]");
  if (!link) return;
  const written = link.href.baseVal ?? link.getAttribute("href"); // baseVal: in an SVG
  const target = new URL(written, location.href);
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!wantsNewTab && !target.hash && target.origin === location.origin) {
    event.preventDefault();
    history.pushState({}, "", target);
    dispatchEvent(new PopStateEvent("popstate"));
    // An address that starts with "?" changes this view; any other opens a new one.
    if (!written.startsWith("?")) document.querySelector(".stMain").scrollTo(0, 0);
  }
}
