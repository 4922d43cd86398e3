/** Carries values from callbacks to one `for await` loop. */
export class Queue<T> implements AsyncIterable<T> {
  private items: T[] = [];
  private ending?: { error?: Error };
  private wake = () => {};

  get length(): number {
    return this.items.length;
  }

  push(item: T): void {
    if (!this.ending) this.items.push(item);
    this.wake();
  }

  /** The loop ends, or throws, once it has taken what was pushed. */
  end(error?: Error): void {
    this.ending ??= { error };
    this.wake();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<T> {
    while (this.items.length || !this.ending) {
      if (this.items.length) yield this.items.shift()!;
      else await new Promise<void>((resolve) => (this.wake = resolve));
    }
    if (this.ending.error) throw this.ending.error;
  }
}
