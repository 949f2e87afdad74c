// Tells Python which "#pick-…" link was clicked. What the frame holds is replaced from run to run,
// so the listener sits on the frame.
export default function ({ data: frameKey, setTriggerValue }) {
  const frame = document.querySelector(`.st-key-${frameKey}`);
  frame.onclick = (event) => {
    const link = event.target.closest('a[*|href^="#pick-"]');
    if (link) {
      event.preventDefault();
      setTriggerValue("pick", link.getAttribute("href") ?? link.href.baseVal);
    }
  };
  frame.dataset.listening = "";
}
