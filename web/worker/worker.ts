// Runs the engine. The first message is its compiled module, and each of the others a command.

interface Emscripten {
  _answer(command: number): number;
  _free(address: number): void;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
}
type Instantiate = (imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void) => void;
declare function startEngine(settings: {instantiateWasm: Instantiate}): Promise<Emscripten>;

let started: Promise<Emscripten> | undefined;

onmessage = async ({data}: MessageEvent<WebAssembly.Module | string>): Promise<void> => {
  if (typeof data !== "string") {
    started = startEngine({instantiateWasm: (imports, done) => void WebAssembly.instantiate(data, imports).then(done)});
    return;
  }
  try {
    const engine = await started!;
    const command = engine.stringToNewUTF8(data);
    const answer = engine.UTF8ToString(engine._answer(command));
    engine._free(command);
    postMessage({answer});
  } catch (error) {
    postMessage({crash: String(error)});
  }
};
