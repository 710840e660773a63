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

  /** Whether the last visit left nothing to go back to: no open project, and no typed text. */
  function startsEmpty() {
    try {
      return !location.hash && !localStorage.getItem("shuyu.project") && !localStorage.getItem("shuyu.typed");
    } catch (blocked) { // eslint-disable-line @typescript-eslint/no-unused-vars
      return true;
    }
  }

  /** Shows the form that takes a text or files before the program has come. */
  function openLanding() {
    var form = /** @type {HTMLFormElement} */ (document.getElementById("landing"));
    var taken = /** @type {HTMLElement} */ (document.getElementById("taken"));
    /** @param {Event} event */
    function take(event) {
      var dragged = /** @type {DragEvent} */ (event).dataTransfer;
      if (!form.isConnected || (dragged && dragged.types.indexOf("Files") < 0)) return;
      event.preventDefault();
      if (event.type === "drop" && dragged) form.files.files = dragged.files;
      if (event.type === "dragover") return;
      var names = Array.from(/** @type {FileList} */ (form.files.files), function (file) {
        return file.name;
      });
      /** @type {HTMLElement} */ (document.getElementById("taken-files")).textContent = names.join(", ");
      taken.hidden = false;
    }
    /** As src/app/page/typed.rs keeps it. */
    function keepTyped() {
      if (form.isConnected && form.text.value) localStorage.setItem("shuyu.typed", form.text.value);
    }
    addEventListener("pagehide", keepTyped);
    /** @param {Event} event */
    function markComposing(event) {
      form.classList.toggle("composing", event.type === "compositionstart");
    }
    form.addEventListener("submit", take);
    form.files.addEventListener("change", take);
    addEventListener("dragover", take);
    addEventListener("drop", take);
    form.addEventListener("compositionstart", markComposing);
    form.addEventListener("compositionend", markComposing);
    form.hidden = false;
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
    if (startsEmpty()) openLanding();
    start().catch(function (error) {
      say("failed");
      throw error;
    });
  }
})();
