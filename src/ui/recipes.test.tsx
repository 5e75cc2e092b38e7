import { QueryClientProvider, useMutation } from "@tanstack/react-query";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { problemResponse, validationProblem } from "../server/index.js";
import { docExample } from "../testing/docExample.js";
import { listen } from "../testing/listen.js";
import { open, until } from "../testing/page.js";

for (const name of ["HTMLElement", "requestAnimationFrame", "cancelAnimationFrame"])
  vi.stubGlobal(name, window[name]);
const { fireEvent, screen } = await import("@testing-library/react/pure");

/** Serves the page's own origin. */
async function serve(handler) {
  const origin = await listen(handler);
  const send = fetch;
  const spy = vi.spyOn(globalThis, "fetch").mockImplementation((path, init) => send(origin + path, init));
  onTestFinished(() => spy.mockRestore());
}

/** A plain mutation, with no card. */
function Archive() {
  const { mutate } = useMutation({
    mutationFn: async () => Promise.reject(await fetch("/archive", { method: "POST" })),
  });
  return (
    <button type="button" onClick={() => mutate()}>
      Archive
    </button>
  );
}

describe("the README's first snippet", async () => {
  const { LoadFailure, SaveFailure } = await docExample("README.md", "LoadFailure");
  const failures = [
    ["no connection", () => new TypeError("Failed to fetch")],
    ["a 500", () => new Response("Oops", { status: 500 })],
    ["an error in the app's own words", () => new Error("Could not reach the invoices")],
  ];

  test.each(failures)(
    "after %s, a load leads with Try again and says nothing of changes",
    async (_, error) => {
      const page = open(<LoadFailure error={error()} retry={async () => {}} />);
      await until(() =>
        expect(document.querySelector("[data-primary]:not([aria-disabled])").textContent).toBe("Try again"),
      );
      expect(page.text()).not.toMatch(/through|changed/);
    },
  );

  test.each(failures)("after %s, a save asks before it offers to repeat", async (_, error) => {
    const page = open(<SaveFailure error={error()} retry={async () => {}} />);
    expect(page.buttons()).not.toContain("Try again");
    await page.press("It did not");
    await until(() => expect(page.buttons()).toContain("Try again"));
  });
});

describe("the form and toast recipes", async () => {
  const { ContactForm } = await docExample("docs/forms.md", "ContactForm");
  const { queryClient } = await docExample("docs/forms.md", "queryClient");
  const { Toaster, toast } = await import("sonner");
  const toasts = () =>
    [...document.querySelectorAll("[data-sonner-toast]")].map(({ textContent }) => textContent);
  const type = (label, value) => fireEvent.input(screen.getByLabelText(label), { target: { value } });

  function openApp(children) {
    onTestFinished(() => toast.dismiss());
    return open(
      <QueryClientProvider client={queryClient}>
        <Toaster />
        {children}
      </QueryClientProvider>,
    );
  }

  test("a rejected value shows at its field and on the card, with no toast, and the correction saves once", async () => {
    const saved = [];
    const contact = z.object({ name: z.string(), email: z.email("Enter a whole email address.") });
    await serve(async (request) => {
      const { data, error } = contact.safeParse(await request.json());
      if (error)
        return problemResponse(
          validationProblem([...error.issues, { path: ["notOnTheForm"], message: "Odd." }]),
        );
      return Response.json({ id: `con_${saved.push(data)}` }, { status: 201 });
    });
    const page = openApp(<ContactForm />);
    const submit = () => fireEvent.submit(document.querySelector("form"));
    type("Name", "Acme");
    type("Email", "acme");
    submit();

    await page.shows(/EmailEnter a whole email address/);
    await until(() =>
      expect(document.getElementById("email-error").textContent).toBe("Enter a whole email address."),
    );
    await page.press("Change the values");
    await until(() => expect(document.activeElement.id).toBe("email"));
    expect(toasts()).toEqual([]);

    type("Email", "ap@acme.example");
    submit();
    await until(() => expect(toasts()).toEqual(["Contact saved"]));
    expect(screen.getByLabelText("Email").value).toBe("");
    expect([saved, page.openCards()]).toEqual([[{ name: "Acme", email: "ap@acme.example" }], []]);
  });

  test("a mutation with no card gets one toast in the card's words", async () => {
    await serve(() => Response.json({ message: "Only owners can archive." }, { status: 403 }));
    await openApp(<Archive />).press("Archive");
    await until(() =>
      expect(toasts()).toEqual([
        expect.stringMatching(/^Access is missingOnly owners can archive\..*until access is granted/),
      ]),
    );
  });
});
