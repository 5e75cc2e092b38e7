/** A tool that reports progress does its work only as it is read. Its result is what it returns or yields last. */
export async function runToEnd(
  started: unknown,
  onProgress?: (progress: unknown) => unknown,
): Promise<unknown> {
  const result = await started;
  if (Object.prototype.toString.call(result) !== "[object AsyncGenerator]") return result;
  for (let last: unknown; ; ) {
    const { done, value } = await (result as AsyncGenerator).next();
    if (done) return value ?? last;
    last = value;
    await onProgress?.(value);
  }
}
