import { Component, type ReactNode, useEffect, useRef } from "react";
import { useLocation } from "react-router";

/** Does for a page what a browser does for a document: starts at its top, names its tab, and keeps its faults to it. */
export function PageFrame({ banner, children }: { banner: ReactNode; children: ReactNode }): ReactNode {
  const main = useRef<HTMLElement>(null);
  const { pathname } = useLocation();

  // A page's heading comes with its data, and changes with its job's status.
  useEffect(() => {
    const name = (): void => {
      const heading = main.current?.querySelector("h1")?.textContent;
      document.title = heading ? `${heading} · Mishap` : "Mishap";
    };
    const observer = new MutationObserver(name);
    if (main.current) observer.observe(main.current, { childList: true, subtree: true, characterData: true });
    name();
    return () => observer.disconnect();
  }, []);

  return (
    <main ref={main}>
      {banner}
      <Boundary pathname={pathname}>{children}</Boundary>
    </main>
  );
}

interface BoundaryProps {
  pathname: string;
  children: ReactNode;
}

/** Without it, one value that a page cannot draw would blank the whole console. */
class Boundary extends Component<BoundaryProps, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override componentDidUpdate(before: BoundaryProps): void {
    if (before.pathname === this.props.pathname) return;
    window.scrollTo(0, 0);
    if (this.state.error) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <div className="state" role="alert">
        <strong>This page could not be drawn</strong>
        <p>{String(this.state.error)}</p>
        <p>Nothing is lost. If Mishap was upgraded since you opened it, reload the page.</p>
      </div>
    );
  }
}
