// Runs before Streamlit's own scripts. guard.py says why there is a key beside the cookie.
function signIn(newKey, signedOut) {
  if (newKey) localStorage.setItem("crossfoot key", newKey);
  const here = new URL(location.href);
  if (here.searchParams.has("token")) {
    here.searchParams.delete("token"); // so that no bookmark holds it
    history.replaceState(null, "", here);
  }
  if (!localStorage.getItem("crossfoot key")) location.replace(signedOut);
  window.WebSocket = class extends WebSocket {
    constructor(address, protocols) {
      const url = new URL(address);
      if (url.host === location.host) url.searchParams.set("key", localStorage["crossfoot key"]);
      super(url, protocols);
    }
  };
}
