// Starts the page's WebAssembly, or says why it cannot. Browsers that are too old must get as far as saying so, and
// so this is written in the JavaScript of 2009.

(function () {
  /** A module with one vector instruction: WebAssembly's SIMD is the newest thing that the program needs. */
  var SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

  function isRecent() {
    var runsProgram = typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(SIMD));
    var drawsPage = runsProgram && CSS.supports("height", "1dvh") && matchMedia("(width >= 0px)").matches;
    return drawsPage && typeof DecompressionStream === "function";
  }

  /** @param {string} id Of one of index.html's messages. */
  function say(id) {
    var loading = document.getElementById("loading");
    var message = document.getElementById(id);
    if (loading) loading.style.display = "none";
    if (message) message.style.display = "grid";
  }

  /** @param {string} address */
  function runScript(address) {
    return new Promise(function (loaded, failed) {
      document.head.appendChild(Object.assign(document.createElement("script"), { src: address, onload: loaded, onerror: failed }));
    });
  }

  function start() {
    var folder = (document.querySelector("meta[name=shuyu-program]") || document.head).getAttribute("content");
    var code = (self.packed || self).fetch(folder + "page_bg.wasm");
    return Promise.resolve(self.packed ? self.packed.address("page.js") : folder + "page.js")
      .then(runScript)
      .then(function () {
        return wasm_bindgen({ module_or_path: code });
      });
  }

  if (!isRecent()) {
    say("too-old");
  } else if (location.protocol === "file:" && !self.packed) {
    say("from-disk");
  } else {
    start().catch(function (error) {
      say("failed");
      throw error;
    });
  }
})();
