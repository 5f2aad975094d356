import { useParam } from "../use-param.ts";
import type { Side } from "./job-picker.tsx";

/** A choice of job and agent that lives in these two parameters of the address. */
export function useSide(jobParam: string, agentParam: string): [Side, (side: Side) => void] {
  const [[jobId, setJobId], [agent, setAgent]] = [useParam(jobParam), useParam(agentParam)];
  function set(side: Side): void {
    setJobId(side.jobId);
    setAgent(side.agent);
  }
  return [{ jobId, agent }, set];
}
