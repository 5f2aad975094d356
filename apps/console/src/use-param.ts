import { useSearchParams } from "react-router";

/** State that lives in the URL, so that every view can be linked to. Setting it returns a list to its first page. */
export function useParam(name: string): [string, (value: string) => void] {
  const [params] = useSearchParams();
  const setParams = useSetParams();
  return [params.get(name) ?? "", (value) => setParams({ [name]: value })];
}

/** Sets several at once. An empty value removes its parameter. */
export function useSetParams(): (values: Record<string, string>) => void {
  const [, setParams] = useSearchParams();
  return (values) => {
    // From the address itself, since two keys can be pressed between two renders.
    const next = new URLSearchParams(location.hash.split("?")[1]);
    for (const [name, value] of Object.entries({ cursor: "", earlier: "", ...values })) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParams(next, { replace: true });
  };
}
