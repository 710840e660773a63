// A plain file server for dist/ under a sub-path, which a test can stop, watch and make misbehave.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const BASE = "/class/demo/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

export class Site {
  /** The files that were sent, by path within the site. */
  sent: { file: string; body: Buffer }[] = [];
  /** Reads a file of the site; a rejection is a 404. */
  read = (file: string): Promise<Buffer> => readFile(`dist/${file}`);
  private port = 0;
  private server = createServer((request, response) => {
    const path = new URL(request.url ?? "/", "http://site").pathname;
    const file = path.slice(BASE.length) || "index.html";
    (path.startsWith(BASE) ? this.read(file) : Promise.reject(new Error(path))).then(
      (body) => {
        this.sent.push({ file, body });
        response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
      },
      () => response.writeHead(404).end(),
    );
  });

  get url(): string {
    return `http://127.0.0.1:${this.port}${BASE}`;
  }

  /** After a stop, it comes back on the same port. */
  async start(): Promise<void> {
    await new Promise<void>((listening) => this.server.listen(this.port, "127.0.0.1", listening));
    this.port = (this.server.address() as AddressInfo).port;
  }

  async stop(): Promise<void> {
    const closed = new Promise((done) => this.server.close(done));
    this.server.closeAllConnections();
    await closed;
  }
}
