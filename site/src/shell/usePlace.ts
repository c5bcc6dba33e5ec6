import { useEffect, useRef } from "preact/hooks";
import { parseRoute, type Route } from "./route";

const VISITED = "visited";

/** A link opens a page at its top. Back and Forward return to where it was left. */
export function usePlace(route: Route): void {
  const places = useRef(new Map<string, number>()).current;
  const lastPath = useRef(route.path);

  useEffect(() => {
    const { path } = route;
    // The browser's own attempt comes too soon, while the other page is still shown.
    if (path !== lastPath.current) scrollTo(0, (history.state === VISITED && places.get(path)) || 0);
    lastPath.current = path;
    history.replaceState(VISITED, "");

    const note = () => parseRoute(location.hash).path === path && places.set(path, scrollY);
    note();
    addEventListener("scroll", note);
    return () => removeEventListener("scroll", note);
  }, [route]);
}
