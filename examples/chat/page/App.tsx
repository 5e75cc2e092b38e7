import { skipToken, useQuery } from "@tanstack/react-query";
import { ProblemCard } from "problem-ui";
import { type ReactElement, useState } from "react";
import type { Books } from "../invoicing/createInvoicingApi.js";
import { ChatScenario } from "./ChatScenario.js";
import { HookFlow } from "./HookFlow.js";
import { Menu } from "./Menu.js";
import { Notice } from "./Notice.js";
import { clientFor, type Demo, isForm, type Run, startRun } from "./runs.js";

function RecordsLink({ books: { records, duplicates } }: { books: Books }): ReactElement {
  return (
    <a href="#records">
      {duplicates.length > 0 ? <mark>Duplicates: {duplicates.length}</mark> : `Records: ${records.length}`}
    </a>
  );
}

export function App({ initial }: { initial: Run | undefined }): ReactElement {
  const [run, setRun] = useState(initial);
  const [failedStart, setFailedStart] = useState<{ demo: Demo; error: unknown }>();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const { data: books } = useQuery({
    queryKey: ["books", run?.workspace],
    queryFn: run ? () => clientFor(run.workspace).books() : skipToken,
    refetchInterval: 500,
  });

  async function start(demo: Demo): Promise<void> {
    try {
      setRun(await startRun(demo));
      setFailedStart(undefined);
    } catch (error) {
      setFailedStart({ demo, error });
    }
    setMenuOpen(false);
  }

  function stage(): ReactElement | undefined {
    if (failedStart) {
      const { demo, error } = failedStart;
      return (
        <main className="notice">
          <p>The example’s server did not answer. Check that “npm start” is still running.</p>
          <ProblemCard problem={error} context={{ effect: "read" }} handlers={{ retry: () => start(demo) }} />
        </main>
      );
    }
    if (!run) {
      return (
        <Notice
          title="Watch a real request fail"
          action="Start with partial work"
          onAction={() => start({ view: "chat", id: "partial" })}
        >
          Each scenario calls a local invoicing API over HTTP. You get a card that says what happened and what
          is safe to do, and the model gets the same facts. Then run it without the kit, and compare the
          records.
        </Notice>
      );
    }
    if (!books) return;
    if (!books.isSetUp) {
      return (
        <Notice
          title="The server was restarted"
          action="Start this scenario again"
          onAction={() => start(run)}
        >
          The example keeps its records in memory, so those of this run are gone.
        </Notice>
      );
    }
    return isForm(run) ? (
      <HookFlow key={run.workspace} {...run} books={books} onSwitch={(view) => start({ view, id: run.id })} />
    ) : (
      <ChatScenario
        key={run.workspace}
        {...run}
        books={books}
        onSwitch={(view) => start({ view, id: run.id })}
      />
    );
  }

  return (
    <div className="app" data-menu-open={isMenuOpen}>
      <header>
        <h1>problem-ui</h1>
        {books?.isSetUp && <RecordsLink books={books} />}
        <button
          type="button"
          aria-controls="menu"
          aria-expanded={isMenuOpen}
          onClick={() => setMenuOpen(!isMenuOpen)}
        >
          Scenarios
        </button>
      </header>
      <Menu current={run} onPick={start} />
      {stage()}
    </div>
  );
}
