/** Computes once, on first use. A computation that asks for its own result, around a cycle, is given `meanwhile`. */
export function lazy<T>(compute: () => T, meanwhile?: T): () => T {
  let started = false;
  let result = meanwhile;
  return () => {
    if (!started) {
      started = true;
      result = compute();
    }
    return result as T;
  };
}
