import { useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { BareAlert, FullAlert } from "./alerts.jsx";

/** What every library shows. */
export const contentOf = (index) => ({
  title: `Invoice ${index} was not sent`,
  detail: "The mail service is limiting how fast messages go out.",
  reference: `req_${index}`,
  items: [
    { label: "Create customer", status: "completed", id: `cus_${index}` },
    { label: "Create invoice", status: "completed", id: `inv_${index}` },
    { label: "Send invoice", status: "failed" },
  ],
});

/** The same, as an API would send it. */
export const documentOf = ({ items, ...words }) => ({
  type: "about:blank",
  status: 429,
  ...words,
  steps: items,
});

export function measure(work) {
  performance.mark("start");
  work();
  performance.mark("end");
}

export function show(root, element) {
  flushSync(() => root.render(element));
  return document.body.offsetHeight;
}

export const newRoot = () => createRoot(document.body.appendChild(document.createElement("div")));

let setText;

function Transcript({ Alert, parts, list }) {
  const [text, set] = useState("");
  setText = set;
  return (
    <>
      {list.map(({ key, data }) => (
        <Alert key={key} parts={parts} data={data} onPrimary={() => text} onSecondary={() => text} />
      ))}
      <p>{text}</p>
    </>
  );
}

/**
 * Defines the page's tasks, from a ready `Alert` or a library's `parts`. `prepare` turns the content into props
 * before the clock starts.
 */
export function define({ Alert, parts, Provider = "div", prepare = (content) => content }) {
  const listOf = (count) =>
    Array.from({ length: count }, (_, index) => ({ key: index, data: prepare(contentOf(index)) }));
  const appOf = (count, Shown) => (
    <Provider>
      <Transcript Alert={Alert ?? Shown} parts={parts} list={listOf(count)} />
    </Provider>
  );
  function mount(Shown) {
    const [root, app] = [newRoot(), appOf(1000, Shown)];
    measure(() => show(root, app));
  }

  window.tasks = {
    ...window.tasks,
    mount: () => mount(FullAlert),
    "mount bare": () => mount(BareAlert),
    stream() {
      show(newRoot(), appOf(50, FullAlert));
      measure(() => {
        for (let token = 0; token < 500; token++) flushSync(() => setText((text) => `${text} word`));
      });
    },
  };
}
