import type { FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Notice } from "./Notice.tsx";

/** A component whose code is fetched when it is first drawn. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>) {
  let known: { Component: FunctionComponent<Props> } | undefined;
  return (props: Props) => {
    const [loaded, setLoaded] = useState<typeof known | "failed">(known);
    useLayoutEffect(() => {
      load().then(
        (Component) => {
          known ??= { Component };
          setLoaded(known);
        },
        () => setLoaded("failed"),
      );
    }, []);
    if (loaded !== "failed") return loaded ? <loaded.Component {...props} /> : null;
    return (
      <Notice tone="danger" alert>
        This could not be loaded. Check your connection, then reload the page.
      </Notice>
    );
  };
}
