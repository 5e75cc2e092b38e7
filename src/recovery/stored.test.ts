import fc from "fast-check";
import { expect, test } from "vitest";
import { toProblem } from "../read/toProblem.js";
import mutations from "../testing/format1/mutations.json";
import problems from "../testing/format1/problems.json";
import { restoreIntent, toStored } from "./stored.js";
import { toView } from "./toView.js";

const WRITE = { effect: "write" } as const;

test.each(Object.entries(problems))("a Problem that 0.1.0 stored (%s) opens unchanged", (_, problem) => {
  expect(toProblem(problem)).toStrictEqual(problem);
});

test.each(Object.entries(mutations))(
  "a migrated intent (%s) is the same when stored and read again",
  (_, { saved }) => {
    const intent = restoreIntent(saved, WRITE);
    expect(restoreIntent(JSON.parse(JSON.stringify(toStored(intent))), WRITE)).toEqual(intent);
  },
);

test("a copy with any one member damaged is turned away, or still gives a card", () => {
  const intact = toStored(restoreIntent(mutations.halfDone.saved, WRITE));
  const members = [...Object.keys(intact), "question", "summary", "formerHashes", "settled"];
  const property = fc.property(
    fc.constantFrom(...members),
    fc.jsonValue({ maxDepth: 2 }),
    (member, value) => {
      const intent = restoreIntent({ ...intact, [member]: value }, WRITE);
      if (intent) expect(toProblem(toView(intent))).toEqual(toView(intent));
    },
  );
  fc.assert(property, { seed: 9457, numRuns: 1000 });
});
