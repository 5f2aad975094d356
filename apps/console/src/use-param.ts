import { useSearchParams } from "react-router";

/** State that lives in the URL, so that every view can be linked to. Setting it returns a list to its first page. */
export function useParam(name: string): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string): void {
    // From the address itself, since two keys can be pressed between two renders.
    const next = new URLSearchParams(location.hash.split("?")[1]);
    next.delete("cursor");
    next.delete("earlier");
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  }
  return [params.get(name) ?? "", set];
}
