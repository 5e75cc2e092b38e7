/** A response that breaks off after this many chunks of its stream. `onCut` may press Stop instead. */
export function cutAfter(response, count, onCut, signal) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  // As a real fetch does on Stop. Otherwise the server would wait for a reader that has left.
  signal?.addEventListener("abort", () => reader.cancel());
  const chunks = [];
  let passed = 0;
  const body = new ReadableStream(
    {
      async pull(controller) {
        if (passed === count) {
          // What has arrived is shown before the connection goes.
          await new Promise((resolve) => setImmediate(resolve));
          await onCut?.(reader);
          if (!onCut) await reader.cancel();
          return controller.error(new TypeError("network error"));
        }
        let text = "";
        while (chunks.length === 0) {
          const { done, value } = await reader.read();
          if (done) return controller.close();
          text += value;
          if (text.endsWith("\n\n")) chunks.push(...text.split(/(?<=\n\n)/));
        }
        passed++;
        controller.enqueue(new TextEncoder().encode(chunks.shift()));
      },
    },
    { highWaterMark: 0 },
  );
  return new Response(body, response);
}
