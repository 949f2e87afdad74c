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
  const target = new URL(link.href.baseVal ?? link.href, location.href); // baseVal: in an SVG
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!wantsNewTab && !target.hash && target.origin === location.origin) {
    event.preventDefault();
    open(target.href);
  }
}

function open(address) {
  const isOtherPage = new URL(address).pathname !== location.pathname;
  history.pushState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  if (isOtherPage) document.querySelector(".stMain").scrollTo(0, 0);
}
