// Starts the page's WebAssembly.

/** @type {string} */
const program = "./page.js";
try {
  /** @type {{default: () => Promise<unknown>}} */
  const module = await import(program);
  await module.default();
} catch (error) {
  document.getElementById("loading")?.remove();
  document.getElementById("failed")?.removeAttribute("hidden");
  throw error;
}

export {};
