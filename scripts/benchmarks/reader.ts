// Times the reader on one core beside onnxruntime-web with the same model as int8. Run it through scripts/benchmark.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { DONE, EXAMPLE, INPUTS, analyse, cell, finish, row, visit, withWorkerScript } from "./timing.ts";

const [shuyu, chapters, runtimeFolder] = process.argv.slice(2);
const CHAPTER = "epidemiology";
const RUNS = 5;
/** Tells the page what each request takes the reader, but for the first, which loads the model. */
const ON_ONE_CORE = `Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 });
  if (name === "reader_worker") {
    const [log, post] = [new BroadcastChannel("times"), postMessage];
    let start;
    addEventListener("message", ({ data }) => (start = data[0] > 1 && performance.now()));
    self.postMessage = (...message) => (start && log.postMessage(performance.now() - start), post(...message));
  }`;

/** In pieces, of each of the chapter's passages. */
function passageLengths(): number[] {
  const lines = execFileSync(shuyu, ["train", "passages", "--chapters", chapters], { encoding: "utf8", maxBuffer: Infinity });
  const written = lines.trim().split("\n").map((line) => JSON.parse(line) as { name?: string; passages: { texts: string[] }[] });
  return written.filter(({ name }) => name === CHAPTER).flatMap(({ passages }) => passages.map(({ texts }) => texts.length));
}

/** What the reader's worker spends on the chapter, after another text has warmed it up. */
async function ours(): Promise<number> {
  const { page, site, end } = await visit();
  withWorkerScript(site, ON_ONE_CORE);
  await page.goto(site.url);
  await page.evaluate(`window.spent = 0; window.log = new BroadcastChannel("times"); log.onmessage = ({ data }) => (spent += data)`);
  for (const file of [EXAMPLE, `${chapters}/${CHAPTER}.md`]) {
    await page.evaluate("spent = 0");
    await analyse(page, file);
    await page.locator(`${DONE}[data-stage=read]`).waitFor();
  }
  return page.evaluate<number>("spent").finally(end);
}

/** Its work does not depend on the pieces, so it is given passages of the same lengths. The second pass is timed. */
async function theirs(lengths: number[]): Promise<number> {
  const { page, site, end } = await visit(runtimeFolder);
  const read = site.read;
  site.read = (file) => {
    if (file === "index.html") return Promise.resolve(Buffer.from('<script src="ort.wasm.min.js"></script>'));
    return file === "reader.onnx" ? readFile(`${INPUTS}/reader-int8.onnx`) : read(file);
  };
  await page.goto(site.url);
  const timing = `(async () => {
    ort.env.wasm.numThreads = 1;
    const session = await ort.InferenceSession.create("reader.onnx");
    const numbers = (...shape) => new ort.Tensor("int32", new Int32Array(shape.reduce((a, b) => a * b)), shape);
    const pass = async () => {
      const start = performance.now();
      for (const n of ${JSON.stringify(lengths)}) await session.run({ ids: numbers(1, n), traits: numbers(1, n, 10), sentences: numbers(1, n) });
      return performance.now() - start;
    };
    return pass().then(pass);
  })()`;
  return page.evaluate<number>(timing).finally(end);
}

const [lengths, own, other]: number[][] = [passageLengths(), [], []];
for (let run = 0; run < RUNS; run++) {
  own.push(await ours());
  other.push(await theirs(lengths));
}
row(`onnxruntime-web, int8, on ${lengths.length} passages`, cell(other, " ms"));
row("The reader on one core", `${cell(own, " ms")}; ${cell(own.map((time, run) => other[run] / time), "×", 2)} its speed`);
await finish();
