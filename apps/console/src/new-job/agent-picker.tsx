import { printable } from "@mishap/results/wording/printable";
import { type Agent, agentLabel, FormatName, isControl } from "@mishap/schemas/episodes/agent";
import { namedAgents } from "@mishap/schemas/jobs/job";
import { takesField } from "@mishap/schemas/jobs/job-spec";
import type { ChangeEvent, ReactNode } from "react";
import { type AgentDraft, type AgentPart, agentTypes, draftOfAgent, partsOf } from "./agent-draft.ts";
import { agentsOf, mayUseOwnAgent } from "./draft.ts";
import { Field, focusNear, useForm } from "./field.tsx";
import { ModelInput, useKeysHint, useRecentSettings } from "./model-input.tsx";

const MOST_USED_BEFORE = 20;

export function AgentPicker(): ReactNode {
  const { draft, change } = useForm();
  const agents = agentsOf(draft);
  const named = useRecentSettings().flatMap(namedAgents);
  const distinct = new Map(
    named.filter((agent) => !isControl(agent)).map((agent) => [JSON.stringify(agent), agent]),
  );
  const usedBefore = new Map(distinct.entries().take(MOST_USED_BEFORE));
  if (agents.length === 0) return null;
  return (
    <div className="part">
      {[...agents.entries()].map(([index, agent]) => (
        <div key={index} className="agent">
          <AgentFields
            {...{ agent, index, usedBefore }}
            label={agents.length > 1 ? `Agent ${index + 1}` : "Agent"}
            onChange={(changed) => change({ agents: agents.with(index, changed) })}
          />
          {agents.length > 1 && (
            <button
              type="button"
              aria-label={`Remove agent ${index + 1}`}
              onClick={({ currentTarget }) => {
                focusNear(currentTarget);
                change({ agents: agents.toSpliced(index, 1) });
              }}
            >
              Remove
            </button>
          )}
        </div>
      ))}
      {takesField(draft.kind, "agents") && (
        <p>
          <button type="button" onClick={() => change({ agents: [...agents, { type: "native" }] })}>
            Add an agent
          </button>
        </p>
      )}
    </div>
  );
}

interface AgentFieldsProps {
  agent: AgentDraft;
  index: number;
  label: string;
  /** By their JSON. */
  usedBefore: Map<string, Agent>;
  onChange(agent: AgentDraft): void;
}

function AgentFields({ agent, index, label, usedBefore, onChange }: AgentFieldsProps): ReactNode {
  const { draft } = useForm();
  const keysHint = useKeysHint("agent");
  const parts = partsOf(agent);
  const placeFor = (part?: AgentPart) => (part === parts[0] ? (`agent ${index}` as const) : undefined);
  const bound = (part: AgentPart) => ({
    value: agent[part] ?? "",
    onChange: ({ target }: ChangeEvent<{ value: string }>) => onChange({ ...agent, [part]: target.value }),
  });
  function choose(value: string): void {
    const earlier = usedBefore.get(value);
    onChange(earlier ? draftOfAgent(earlier) : { ...agent, type: value as AgentDraft["type"] });
  }
  const hint =
    isControl(agent.type) &&
    "A script that types each task's solution. It tests Mishap, and says nothing about a real agent.";
  return (
    <div className="fields">
      <Field label={label} hint={hint} place={placeFor(undefined)} isWide={parts.length !== 1}>
        {(control) => (
          <select {...control} value={agent.type} onChange={({ target }) => choose(target.value)}>
            {agent.whole && <option value="whole">{printable(agentLabel(agent.whole))}</option>}
            {Object.entries(agentTypes).map(([group, types]) => (
              <optgroup key={group} label={group}>
                {Object.entries(types).map(([type, text]) => (
                  <option key={type} value={type}>
                    {text}
                  </option>
                ))}
              </optgroup>
            ))}
            {usedBefore.size > 0 && (
              <optgroup label="Used before">
                {[...usedBefore].map(([json, earlier]) => (
                  <option key={json} value={json}>
                    {printable(agentLabel(earlier))}
                  </option>
                ))}
              </optgroup>
            )}
            <option value="none">
              {mayUseOwnAgent(draft) ? "Each finding's own" : "As the further fields say"}
            </option>
          </select>
        )}
      </Field>
      {parts.includes("url") && (
        <>
          <Field label={`${label}'s URL`} place={placeFor("url")}>
            {(control) => (
              <input {...control} {...bound("url")} inputMode="url" placeholder="http://127.0.0.1:9000/" />
            )}
          </Field>
          <Field label={`${label}'s build`} hint="A name that tells two builds at one URL apart.">
            {(control) => <input {...control} {...bound("name")} placeholder="optional" />}
          </Field>
        </>
      )}
      {parts.includes("model") && (
        <Field label={`${label}'s model`} hint={keysHint} place={placeFor("model")}>
          {(control) => <ModelInput {...control} {...bound("model")} playing="agent" />}
        </Field>
      )}
      {parts.includes("format") && (
        <Field label={`${label}'s format`} hint="An open-weight model may be trained on its own.">
          {(control) => (
            <select {...control} {...bound("format")}>
              <option value="">OSWorld's prompt</option>
              {FormatName.options.map((format) => (
                <option key={format}>{format}</option>
              ))}
            </select>
          )}
        </Field>
      )}
    </div>
  );
}
