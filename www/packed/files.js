// What the page and its workers share when the whole app is one file. A page that is opened from a disk may fetch
// nothing, and start a worker only from a blob, so `packed` stands in for the network. See src/app/packed.rs.
/* exported packedFiles */

/** @typedef {string | Blob | undefined} Found As src/bin/pack/encoding.rs wrote it, or as it is on her disk. */

/**
 * Text that names no charset would be taken for UTF-16, as the page is.
 * @type {Record<string, string>}
 */
const MEDIA_TYPES = {
  js: "text/javascript;charset=utf-8",
  wasm: "application/wasm",
  txt: "text/plain;charset=utf-8",
  webp: "image/webp",
};

/** @param {string} text */
function unpack(text) {
  const [BITS, FIRST_CHARACTER] = [15, 0x3400];
  const spareBytes = text.charCodeAt(0) - FIRST_CHARACTER;
  const bytes = new Uint8Array(Math.floor(((text.length - 1) * BITS) / 8) - spareBytes);
  let [waiting, count, written] = [0, 0, 0];
  for (let at = 1; at < text.length; at++) {
    waiting = (waiting << BITS) | (text.charCodeAt(at) - FIRST_CHARACTER);
    for (count += BITS; count >= 8; count -= 8) bytes[written++] = waiting >> (count - 8);
  }
  // Firefox's workers now and then stall on a large file, and did so more often when it was piped from a response.
  const { writable, readable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  // Whoever reads it hears of a failure.
  Promise.all([writer.write(bytes), writer.close()]).catch(() => undefined);
  return readable;
}

/**
 * @param {(name: string) => Promise<Found>} find
 * @param {() => string} workerSource
 */
function packedFiles(find, workerSource) {
  /** @type {string | undefined} */
  let workerAddress;

  /** @param {string} url Only its last part counts. */
  async function fetchFile(url) {
    const name = url.slice(url.lastIndexOf("/") + 1);
    const found = await find(name);
    const type = MEDIA_TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "application/octet-stream";
    const body = typeof found === "string" ? unpack(found) : found;
    return new Response(body, { status: body ? 200 : 404, headers: { "Content-Type": type } });
  }

  /** @param {string} name */
  async function address(name) {
    const response = await fetchFile(name);
    if (!response.ok) throw new Error(`${name} is not in this file.`);
    return URL.createObjectURL(await response.blob());
  }

  /**
   * Its first message has its own source, for the workers that it starts, and a port by which to ask for files.
   * @param {string} name
   */
  function startWorker(name) {
    const source = workerSource();
    workerAddress ??= URL.createObjectURL(new Blob([source], { type: MEDIA_TYPES.js }));
    const [worker, { port1, port2 }] = [new Worker(workerAddress, { name }), new MessageChannel()];
    port1.onmessage = async ({ data, ports }) => ports[0].postMessage(await find(data));
    worker.postMessage(source, [port2]);
    return worker;
  }

  return { fetch: fetchFile, address, startWorker };
}
