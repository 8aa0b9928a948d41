// What the build writes as engine.js, from bindings/web/src/lib.rs.

export function initSync(source: { module: WebAssembly.Module | Uint8Array }): void;

export class Engine {
  constructor(megabytes: number);
  free(): void;
  call(
    name: string,
    body: Uint8Array,
  ): { status: number; media_type: string; body: Uint8Array; free(): void };
}
