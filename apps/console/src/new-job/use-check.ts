import type { CheckedDraft } from "@mishap/schemas/jobs/job-draft";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { client } from "../api/use-api.ts";
import { type Copies, type Draft, fieldsOf } from "./draft.ts";
import { gapsIn } from "./faults.ts";

const TYPING_PAUSE_MS = 350;

export interface Check {
  /** The latest answer, which may be about an earlier draft. */
  checked?: CheckedDraft;
  /** Whether it is about the draft as it stands. */
  isCurrent: boolean;
  error: Error | null;
  repeat(): void;
}

/** Has the coordinator check the draft whenever typing pauses. That stores and spends nothing. */
export function useCheck(draft: Draft, copies: Copies | undefined): Check {
  const [settled, setSettled] = useState(draft);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(draft), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: ["checkDraft", settled],
    queryFn: () => client().checkDraft({ fields: fieldsOf(settled, copies), text: settled.text }),
    enabled: gapsIn(settled).length === 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const isCurrent = settled === draft && data !== undefined && !isPlaceholderData && !error;
  return { checked: data, isCurrent, error, repeat: () => void refetch() };
}
