import { ApiError, CoordinatorClient, isNotFound, Unreachable } from "@mishap/client/coordinator-client";
import {
  MutationCache,
  QueryCache,
  QueryClient,
  type QueryState,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import { getToken, setToken } from "./token.ts";

type Method = Exclude<keyof CoordinatorClient, "url">;
type Answer<Name extends Method> = Awaited<ReturnType<CoordinatorClient[Name]>>;

const RETRY_MS = 1500;
const RETRY_FAULT_MS = 5000;

/** Of the coordinator that served this page. It tries once, so that an outage shows at once. */
export function client(token: string = getToken() ?? ""): CoordinatorClient {
  return new CoordinatorClient({ url: new URL(".", location.href).href, token, tries: 1 });
}

/** Asked again when `useLive` hears of a change. */
export function useApi<Name extends Method>(
  method: Name,
  args: Parameters<CoordinatorClient[Name]>,
): UseQueryResult<Answer<Name>> {
  return useQuery<Answer<Name>>({ queryKey: [method, ...args], queryFn: asking(method, args) });
}

/** Not live: for what is costly to read, and need be no fresher than the page. */
export function useApiOnce<Name extends Method>(
  method: Name,
  args: Parameters<CoordinatorClient[Name]>,
): UseQueryResult<Answer<Name>> {
  return useQuery<Answer<Name>>({
    queryKey: ["once", method, ...args],
    queryFn: asking(method, args),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
}

function asking<Name extends Method>(
  method: Name,
  args: Parameters<CoordinatorClient[Name]>,
): () => Promise<Answer<Name>> {
  return () => {
    const asked = client();
    return Reflect.apply(asked[method], asked, args);
  };
}

/** Whether the page still shows an answer that could not be read again. What is not found has been deleted. */
export function isOutdated({ data, error }: QueryState): boolean {
  return data !== undefined && error !== null && !isNotFound(error);
}

function whenToRetry({ state }: { state: QueryState }): number | false {
  return state.error instanceof Unreachable ? RETRY_MS : isOutdated(state) && RETRY_FAULT_MS;
}

export function signOutIfRefused(error: unknown): void {
  if (error instanceof ApiError && error.status === 401) setToken(null);
}

export function createQueryClient(): QueryClient {
  return new QueryClient({
    queryCache: new QueryCache({ onError: signOutIfRefused }),
    mutationCache: new MutationCache({ onError: signOutIfRefused }),
    defaultOptions: {
      // A coordinator on loopback answers even when the browser thinks that it is offline.
      queries: {
        networkMode: "always",
        // The stream, which a tab opens again when it is shown, has everything read anew.
        refetchOnWindowFocus: false,
        refetchInterval: whenToRetry,
        retry: (count, error) => !(error instanceof ApiError) && count < 1,
      },
      mutations: { networkMode: "always" },
    },
  });
}
