// The page's side of the app in one file. It finds files in the document, and among those that the user has added
// from a folder, which it keeps in the IndexedDB database `shuyu-folder` for her next visit.

{
  /** @typedef {{ contents: Blob, places: Map<string, [number, number]> }} Added All in one blob, which is stored at once. */

  /** In milliseconds, between looks for a file. */
  const PAUSE = 20;
  const CUT_SHORT = `<p class="notice error" role="alert"><span>这个文件不完整，请重新下载或复制。
    <span lang="en">This file is incomplete. Download or copy it again.</span></span></p>`;

  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const outcome = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  /** @type {(mode: IDBTransactionMode) => Promise<IDBObjectStore>} */
  const openStore = async (mode) => {
    const opening = indexedDB.open("shuyu-folder", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await outcome(opening);
    const store = database.transaction("files", mode).objectStore("files");
    database.close();
    return store;
  };

  /** @type {Added} */
  const nothing = { contents: new Blob(), places: new Map() };
  /** @type {Promise<Added>} */
  let added = openStore("readonly")
    .then(async (store) => (await outcome(store.get("added"))) ?? nothing)
    .catch(() => nothing);

  /** @type {(from: Added) => [string, Blob][]} */
  const filesOf = ({ contents, places }) => [...places].map(([name, place]) => [name, contents.slice(...place)]);

  /**
   * The page starts while the browser is still reading the document, so a file may be yet to come.
   * @type {(name: string) => Promise<string | undefined>}
   */
  const findInDocument = async (name) => {
    const element = () => document.getElementById(`file:${name}`);
    const isWhole = () => Boolean(element()?.nextSibling);
    while (!isWhole() && document.readyState === "loading") await new Promise((go) => setTimeout(go, PAUSE));
    return isWhole() ? (element()?.textContent ?? undefined) : undefined;
  };

  /** @type {(name: string) => Promise<Found>} */
  const find = async (name) => {
    // A shard's name is the hash of its contents, so only the manifest can be in both places and differ.
    const own = name === "manifest.json" ? undefined : await findInDocument(name);
    if (own) return own;
    const { contents, places } = await added;
    if (name === "files.json") {
      return new Blob([JSON.stringify(Object.fromEntries([...places].map(([file, [from, to]]) => [file, to - from])))]);
    }
    const place = places.get(name);
    return place ? contents.slice(...place) : findInDocument(name);
  };

  /**
   * They serve this visit even if they cannot be stored.
   * @param {Map<string, Blob>} files
   * @param {(name: string) => boolean} isOutdated Asked of each file that was added earlier.
   */
  const add = async (files, isOutdated) => {
    const all = new Map([...filesOf(await added).filter(([name]) => !isOutdated(name)), ...files]);
    /** @type {Added["places"]} */
    const places = new Map();
    let end = 0;
    for (const [name, file] of all) places.set(name, [end, (end += file.size)]);
    // A copy, since the folder may be on a stick that she takes out.
    const next = { contents: new Blob([await new Blob([...all.values()]).arrayBuffer()]), places };
    added = Promise.resolve(next);
    await openStore("readwrite").then((store) => outcome(store.put(next, "added"))).catch(() => undefined);
  };

  const addedNames = async () => [...(await added).places.keys()];
  const workerSource = () => document.getElementById("worker-source")?.textContent ?? "";
  self.packed = Object.assign(packedFiles(find, workerSource), { add, addedNames });

  document.addEventListener("DOMContentLoaded", () => {
    if (!document.getElementById("end")) document.body.insertAdjacentHTML("afterbegin", CUT_SHORT);
  });
}
