import {
  describeAnswer,
  describeRequest,
  describeRequestCost,
  roleNames,
} from "@mishap/results/wording/episodes/describe-requests";
import { utcTime } from "@mishap/results/wording/numbers";
import { Role } from "@mishap/schemas/common/model";
import type { ReactNode } from "react";
import { useApi } from "../api/use-api.ts";
import { useJob } from "../api/use-job.ts";
import { Choice, PagedTable } from "../components/list-controls.tsx";
import { Empty } from "../components/states.tsx";
import { Name } from "../components/text.tsx";
import { links } from "../links.ts";
import { useParam } from "../use-param.ts";
import { RequestSubject } from "./request-subject.tsx";

export function RequestsPage(): ReactNode {
  const job = useJob();
  const [cursor] = useParam("cursor");
  const role = Role.safeParse(useParam("role")[0]).data;
  const [episodeId, setEpisodeId] = useParam("episode");
  const filter = { role, episodeId: episodeId || undefined };
  const query = useApi("requests", [job.id, { ...filter, limit: 50, cursor: cursor || null }]);
  const roles = Role.options.flatMap((each) => {
    const count = job.costs.reduce((sum, cost) => sum + (cost.role === each ? cost.requests : 0), 0);
    return count > 0 || each === role ? [[each, `${roleNames[each]} (${count})`] as const] : [];
  });
  return (
    <div className="card">
      <div className="toolbar">
        {roles.length > 0 && <Choice label="Role" name="role" options={roles} />}
        {episodeId && (
          <button type="button" onClick={() => setEpisodeId("")}>
            Show every episode's
          </button>
        )}
      </div>
      <PagedTable
        query={query}
        row={(request) => ({
          Request: <a href={links.request(request.id)}>{describeRequest(request)}</a>,
          For: <RequestSubject request={request} />,
          Model: <Name>{request.model}</Name>,
          "HTTP status": (
            <span className={request.failure === null ? undefined : "badge warn"}>
              {describeAnswer(request)}
            </span>
          ),
          "Tokens in / out": request.usage && `${request.usage.inputTokens} / ${request.usage.outputTokens}`,
          Cost: describeRequestCost(request),
          "Time (UTC)": utcTime(request.createdAt),
        })}
      >
        <Empty title="No model requests">
          {job.imported
            ? "This job was imported, and imports bring none."
            : role || episodeId
              ? "None matches this filter."
              : job.live
                ? "None has been made yet."
                : "The controls and the offline rules make none, and an agent at a URL makes its own."}
        </Empty>
      </PagedTable>
    </div>
  );
}
