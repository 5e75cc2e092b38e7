import { asPart, merge } from "../../finding.js";
import { listOf } from "../../values.js";
import { envelope } from "../envelope.js";
import { readErrorList } from "../errorList.js";
import type { Data, Format } from "../format.js";
import { countsWork } from "./findRows.js";

/** A batch that only counts what it did. There are no IDs to show, but sending it again would repeat work. */
export const countedBatch: Format<Data> = {
  match: (data) => countsWork(data.fields) && data,
  read(data, scope) {
    const failures = readErrorList(listOf(data.fields.failures), scope);
    const finding = merge(asPart(envelope.read(data, scope)), asPart(failures));
    const crashed = (scope.status ?? 0) >= 500 || (finding.status ?? 0) >= 500;
    return { ...finding, outcome: crashed ? "unknown" : "partial" };
  },
};
