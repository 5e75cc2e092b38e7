import type { Effect } from "../problem/problem.js";
import { cleanStep } from "./creation.js";
import { digestInput, snapshot, summarise } from "./input.js";
import type { InputRecord, Intent, Origin, StepRecord } from "./intent.js";
import { salted } from "./keys.js";
import type { WriteOptions } from "./options.js";

/** An input, as it is compared. */
export interface Fingerprint {
  input: unknown;
  digest: string;
  identity?: string;
}

/** A write that has just been asked for, with what its adapter knows of the circumstances. */
export interface Call extends Fingerprint {
  origin: Origin;
  tool?: string;
  effect?: Effect;
  repeatable?: boolean;
  /** The host can cut a partly done batch down to what is left. */
  narrowable?: boolean;
  /** The intent that the person's choice was about. */
  chosen?: string;
  /** The person or the host made this call, not a model. */
  byPerson?: boolean;
  /** Finished writes that answered the same request before, and that this answer has not matched. */
  isUnmatched?: (intent: Intent) => boolean;
  /** Finished writes that the caller saw succeed, with no failure after them in their task. */
  isUndisturbed?: (intent: Intent) => boolean;
  /** Work whose equal input proves nothing, because the input does not say what it is about. */
  isAnonymous?: (intent: Intent) => boolean;
}

export function fingerprint<Input>(input: Input, { identity }: WriteOptions<Input>): Fingerprint {
  return { input, digest: digestInput(input), identity: identity && digestInput(identity(input)) };
}

export const hasInput = ({ id, inputHash }: Intent, { digest }: Pick<Fingerprint, "digest">): boolean =>
  inputHash === salted(id, digest);

/** `undefined` unless the host declared an identity for both. */
export function hasIdentity({ id, identityHash }: Intent, { identity }: Fingerprint): boolean | undefined {
  return identityHash && identity ? identityHash === salted(id, identity) : undefined;
}

export function recordInput(intentId: string, { input, digest, identity }: Fingerprint): InputRecord {
  return {
    input: { value: snapshot(input) },
    inputHash: salted(intentId, digest),
    identityHash: identity && salted(intentId, identity),
    summary: summarise(input),
  };
}

export function plannedSteps<Input>(
  intentId: string,
  input: Input,
  { plan }: WriteOptions<Input>,
): StepRecord[] {
  const labels = (typeof plan === "function" ? plan(input) : plan) ?? [];
  return labels.map((label) => ({
    ...cleanStep({ label, status: "not_started" }),
    key: salted(intentId, label),
    planned: true,
  }));
}
