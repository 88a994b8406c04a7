// Putting the page on the home screen, and having worker.js keep its files.

import { events } from "./api.js";
import { digest, isOld } from "./classroom.js";
import { byId } from "./dom.js";
import { code } from "./link.js";

const install = byId("install", HTMLButtonElement);
let registered = false;

/** Whether the page can be loaded again with no network. */
export const opensOffline = () => Boolean(navigator.serviceWorker?.controller);

/** The one policy that the page may have. It gives this address and no other. */
function workerAddress() {
  const { trustedTypes } = /** @type {any} */ (window);
  const policy = { createScriptURL: () => "/worker.js" };
  return (trustedTypes?.createPolicy("worker", policy) ?? policy).createScriptURL("");
}

// Only once the class has been read, so that the worker's downloads hold nothing up.
events.addEventListener("known", () => {
  if (!registered && digest() && !isOld) {
    registered = true;
    // Plain HTTP and private windows have no workers. The page then needs the network to open.
    navigator.serviceWorker?.register(workerAddress()).catch(() => {});
  }
});

addEventListener("beforeinstallprompt", (event) => {
  // The browser's own bar would cover the question box.
  event.preventDefault();
  install.hidden = false;
  install.onclick = () => {
    install.hidden = true;
    /** @type {any} */ (event).prompt();
  };
});

// An iPhone gives the installed page a storage of its own, so it may ask for the code once.
byId("install-code", HTMLElement).textContent = code;
