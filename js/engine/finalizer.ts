// Ties memory in the engine to the life of a JavaScript object.

/** Frees the engine's memory behind an object, either on request or once the object has been collected. */
export class Finalizer {
  readonly #free: (address: number) => void;
  #registry: FinalizationRegistry<number> | undefined;

  constructor(free: (address: number) => void) {
    this.#free = free;
  }

  watch(owner: object, address: number): void {
    this.#registry ??= new FinalizationRegistry(this.#free);
    this.#registry.register(owner, address, owner);
  }

  freeNow(owner: object, address: number): void {
    this.#registry?.unregister(owner);
    this.#free(address);
  }
}
