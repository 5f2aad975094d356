import { ApiError, CoordinatorClient, Unreachable } from "@mishap/client/coordinator-client";
import { MutationCache, QueryCache, QueryClient, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { getToken, setToken } from "./token.ts";

type Method = Exclude<keyof CoordinatorClient, "url">;
type Answer<Name extends Method> = Awaited<ReturnType<CoordinatorClient[Name]>>;

const POLL_MS = 1500;

/** Of the coordinator that served this page. It tries once, so that an outage shows at once. */
export function client(token: string = getToken() ?? ""): CoordinatorClient {
  return new CoordinatorClient({ url: new URL(".", location.href).href, token, tries: 1 });
}

/** Asked again while `isLive` says that the answer can still change, and until a coordinator that was away is back. */
export function useApi<Name extends Method>(
  method: Name,
  args: Parameters<CoordinatorClient[Name]>,
  isLive?: (answer: Answer<Name>) => boolean,
): UseQueryResult<Answer<Name>> {
  return useQuery<Answer<Name>>({
    queryKey: [method, ...args],
    queryFn: () => {
      const asked = client();
      return Reflect.apply(asked[method], asked, args);
    },
    refetchInterval: ({ state: { data, error } }) =>
      (error instanceof Unreachable || (data !== undefined && isLive?.(data))) && POLL_MS,
  });
}

export function createQueryClient(): QueryClient {
  function onError(error: Error): void {
    if (error instanceof ApiError && error.status === 401) setToken(null);
  }
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      // A coordinator on loopback answers even when the browser thinks that it is offline.
      queries: { networkMode: "always", retry: (count, error) => !(error instanceof ApiError) && count < 1 },
      mutations: { networkMode: "always" },
    },
  });
}
