// Loads the page's scripts. During a rollout they may be asked of another release, which refuses
// them, and the page then reloads. Any release's page may get this file, so it must suit them all.

const MAX_RELOADS = 4;

async function reload() {
  // With no network, the browser's error page would take the helpline's place.
  const reachable = await fetch("/", { method: "HEAD" }).catch(() => null);
  // An open sheet may be the helplines.
  if (reachable?.ok && !document.querySelector("dialog[open]")) {
    location.reload();
  } else {
    reloadSoon();
  }
}

function reloadSoon() {
  const reloads = history.state?.reloads ?? 0;
  if (reloads < MAX_RELOADS) {
    history.replaceState({ ...history.state, reloads: reloads + 1 }, "");
    setTimeout(reload, 2 ** reloads * 1000 * (1 + Math.random()));
  }
}

import("./main.js").then(
  () => history.state?.reloads && history.replaceState({ ...history.state, reloads: 0 }, ""),
  (error) => {
    console.warn(error);
    reloadSoon();
  },
);
