/** Lets one scenario have the API to itself: the others finish the request in hand, then wait. */
export class SoloGate {
  /** Pending while a scenario is, or is about to be, alone. */
  closed: Promise<void> | undefined;
  #inFlight = 0;
  #onIdle: (() => void) | undefined;

  enter(): void {
    this.#inFlight++;
  }

  leave(): void {
    if (--this.#inFlight === 0) this.#onIdle?.();
  }

  async alone<T>(work: () => Promise<T>): Promise<T> {
    while (this.closed) await this.closed;
    let open = (): void => {};
    this.closed = new Promise((resolve) => {
      open = resolve;
    });
    try {
      if (this.#inFlight > 0) {
        await new Promise<void>((resolve) => {
          this.#onIdle = resolve;
        });
      }
      return await work();
    } finally {
      this.closed = this.#onIdle = undefined;
      open();
    }
  }
}
