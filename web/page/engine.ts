// The engine, in a worker. A worker cannot be interrupted, so to cancel is to end it and start another.

class Engine {
  private readonly module: Promise<WebAssembly.Module>;
  private readonly script = URL.createObjectURL(new Blob([byName("worker").textContent ?? ""]));
  private worker!: Promise<Worker>;
  private waiting: ((reply: Reply | undefined) => void)[] = [];

  /** `lost` is told why, if the engine has had to be started again. */
  constructor(private readonly lost: (why: string) => void, private readonly busy: (isBusy: boolean) => void) {
    const text = atob(byName("wasm").textContent ?? ""), packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) packed[i] = text.charCodeAt(i);
    const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    this.module = new Response(bytes).arrayBuffer().then((wasm) => WebAssembly.compile(wasm));
    this.start();
  }

  get isBusy(): boolean { return this.waiting.length > 0; }

  /** The replies come in the order of the commands. There is none to one that is cancelled. */
  async ask<Result>(command: Command): Promise<Reply<Result> | undefined> {
    const reply = new Promise<Reply | undefined>((resolve) => this.waiting.push(resolve));
    this.busy(true);
    // Half of a surrogate pair is no text.
    const json = JSON.stringify(command, (_, value: unknown) => typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\0") : value);
    (await this.worker).postMessage(json);
    return reply as Promise<Reply<Result> | undefined>;
  }

  cancel(why: string): void {
    void this.worker.then((worker) => { worker.onmessage = null; worker.terminate(); });
    for (const resolve of this.waiting.splice(0)) resolve(undefined);
    this.start();
    this.lost(why);
  }

  private start(): void {
    this.worker = this.module.then((module) => {
      const worker = new Worker(this.script);
      worker.postMessage(module);
      worker.onmessage = ({data}: MessageEvent<{answer: string; crash?: string}>) => {
        if (data.crash) return this.cancel(`That was too much for this browser, and was stopped (${data.crash}).`);
        this.waiting.shift()?.(JSON.parse(data.answer) as Reply);
        this.busy(this.isBusy);
      };
      return worker;
    });
  }
}
