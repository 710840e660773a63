// Starts the WebAssembly module that this worker is named for. See src/app/channel.rs for the messages.

/** @param {unknown} cause */
function crashed(cause) {
  self.postMessage(["crashed", String(cause)]);
}

// Running out of memory ends a task with no panic, and so with no word from Rust.
self.addEventListener("unhandledrejection", (event) => crashed(event.reason));
// An error that went unhandled would pass on to the worker that started this one, and end that too.
self.addEventListener("error", (event) => {
  event.preventDefault();
  crashed(event.message);
});

/**
 * Tells of each part of a download as it comes. Whoever reads the response itself hears of a failure.
 * @param {Response} response
 */
async function announce(response) {
  const reader = response.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    self.postMessage(["arrived", part.value.length]);
  }
}

/** @param {string} name */
async function runScript(name) {
  importScripts(await (self.packed?.address(`${name}.js`) ?? `${name}.js`));
}

async function fetchedCode() {
  const code = await (self.packed ?? self).fetch(`${self.name}_bg.wasm`);
  announce(code.clone()).catch(() => undefined);
  return code;
}

/** @returns {Promise<WebAssembly.Module>} */
function sentCode() {
  return new Promise((sent) => {
    self.addEventListener("message", (event) => {
      if (event instanceof MessageEvent && event.data instanceof WebAssembly.Module) sent(event.data);
    });
  });
}

async function start() {
  const isTwin = self.name === "engine_twin";
  const [code] = await Promise.all([isTwin ? sentCode() : fetchedCode(), runScript(isTwin ? "engine_worker" : self.name)]);
  await wasm_bindgen({ module_or_path: code });
}

start().catch(crashed);
