// What one classic script defines for another.

/** From wasm-bindgen's script for each program. */
declare const wasm_bindgen: (options: { module_or_path: Response | Promise<Response> | WebAssembly.Module }) => Promise<unknown>;

/** Only where the whole app is one file. */
declare var packed: ReturnType<typeof packedFiles> | undefined; // eslint-disable-line no-var
