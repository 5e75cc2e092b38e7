import "./forms.css";
import type { AgentPayload } from "problem-ui/core";
import type { SavedMutation } from "problem-ui/query";
import { useEffect } from "react";
import type { InvoiceInput, InvoicingClient } from "../invoicing/InvoicingClient.js";

export interface FormProps {
  api: InvoicingClient;
  storageKey: string;
  onPayload?: (payload: AgentPayload | undefined) => void;
  initial?: Partial<InvoiceInput>;
  /** Leaves out `checkStatus`, so that the card has to ask the person. */
  withoutChecker?: boolean;
}

interface Storage<Input> {
  saved: SavedMutation<Input> | null;
  onSave: (saved: SavedMutation<Input> | undefined) => void;
}

/** The two options that let a mutation survive a reload. */
export function storedIn<Input>(key: string): Storage<Input> {
  return {
    saved: JSON.parse(localStorage.getItem(key) ?? "null"),
    onSave: (saved) =>
      saved ? localStorage.setItem(key, JSON.stringify(saved)) : localStorage.removeItem(key),
  };
}

export function useReportedPayload(payload: AgentPayload | undefined, { onPayload }: FormProps): void {
  useEffect(() => onPayload?.(payload), [onPayload, payload]);
}
