import { useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

/** What every library shows: a title, a paragraph, three items and two buttons. */
export const contentOf = (index) => ({
  title: `Invoice ${index} was not sent`,
  detail: "The mail service is limiting how fast messages go out.",
  items: [
    { label: "Create customer", status: "completed", id: `cus_${index}` },
    { label: "Create invoice", status: "completed", id: `inv_${index}` },
    { label: "Send invoice", status: "failed" },
  ],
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

function Transcript({ Alert, list }) {
  const [text, set] = useState("");
  setText = set;
  return (
    <>
      {list.map(({ key, data }) => (
        <Alert key={key} data={data} onPrimary={() => text} onSecondary={() => text} />
      ))}
      <p>{text}</p>
    </>
  );
}

/** Defines the page's tasks. `prepare` turns the content into props before the clock starts. */
export function define({ Alert, Provider = "div", prepare = (content) => content }) {
  const listOf = (count) =>
    Array.from({ length: count }, (_, index) => ({ key: index, data: prepare(contentOf(index)) }));
  const appOf = (count) => (
    <Provider>
      <Transcript Alert={Alert} list={listOf(count)} />
    </Provider>
  );

  window.tasks = {
    ...window.tasks,
    mount() {
      const [root, app] = [newRoot(), appOf(1000)];
      measure(() => show(root, app));
    },
    stream() {
      show(newRoot(), appOf(50));
      measure(() => {
        for (let token = 0; token < 500; token++) flushSync(() => setText((text) => `${text} word`));
      });
    },
  };
}
