// A worker's side of the app in one file. It asks whoever started it for each file.

{
  let source = "";
  /** @type {Promise<MessagePort>} */
  const starter = new Promise((connected) => {
    /** @param {MessageEvent<string>} event */
    const receive = ({ data, ports }) => {
      source = data;
      connected(ports[0]);
    };
    self.addEventListener("message", receive, { once: true });
  });

  /** @type {(name: string) => Promise<Found>} */
  const find = async (name) => {
    const { port1, port2 } = new MessageChannel();
    (await starter).postMessage(name, [port2]);
    const { data } = await new Promise((answered) => (port1.onmessage = answered));
    port1.close();
    return data;
  };

  self.packed = packedFiles(find, () => source);
}
