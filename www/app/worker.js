// Starts the WebAssembly module that this worker is named for. See src/app/channel.rs for the messages.

/** @param {unknown} cause */
function crashed(cause) {
  self.postMessage(["crashed", String(cause)]);
}

// Running out of memory ends a task with no panic, and so with no word from Rust.
self.addEventListener("unhandledrejection", (event) => crashed(event.reason));

import(`./${self.name}.js`)
  .then((/** @type {{default: () => Promise<unknown>}} */ module) => module.default())
  .catch(crashed);

export {};
