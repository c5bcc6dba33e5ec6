import { useEffect, useRef } from "preact/hooks";
import { UseInCourse } from "../course/CourseDialog";
import { Licences } from "../offline/Licences";
import { OfflineOffer } from "../offline/OfflineOffer";
import { UpdateNotice } from "../offline/UpdateNotice";
import { DeliveryNotice } from "../ui/DeliveryNotice";
import { Icon } from "../ui/Icon";
import { Guarded } from "./Guarded";
import { HOME, PAGES, type Page } from "./pages";
import { RuntimeStatus } from "./RuntimeStatus";
import { useRoute } from "./route";
import { usePlace } from "./usePlace";
import "./shell.css";

export function App() {
  const route = useRoute();
  const current = PAGES.find((page) => page.path === route.path) ?? HOME;
  const main = useRef<HTMLElement>(null);
  // A visited page stays mounted, so that switching tools loses nothing.
  const visited = useRef(new Map<Page, URLSearchParams>()).current.set(current, route.params);
  const hasNavigated = visited.size > 1;

  useEffect(() => {
    document.title = `${current.title} · Priorwise`;
    if (!hasNavigated) return;
    main.current?.focus({ preventScroll: true });
  }, [current, hasNavigated]);
  usePlace(route);

  return (
    <div class="shell">
      <header class="masthead no-print">
        <button type="button" class="button skip" onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <a class="wordmark" href="#/">
          <svg viewBox="0 0 34 22" aria-hidden="true">
            <path class="wordmark-prior" d="M1 21c6 0 6-9 12-9s7 9 14 9" />
            <path class="wordmark-posterior" d="M11 21c7 0 6-20 10.5-20S25 21 33 21" />
          </svg>
          Priorwise
        </a>
        <nav aria-label="Tools">
          {PAGES.filter((page) => page.menu).map((page) => (
            <a
              key={page.path}
              href={`#${page.path}`}
              aria-current={page === current ? "page" : page.path === current.under || undefined}
            >
              {page.menu}
            </a>
          ))}
        </nav>
        <UseInCourse path={current.path} />
        <RuntimeStatus />
      </header>
      <main ref={main} tabIndex={-1}>
        <UpdateNotice />
        {[...visited].map(([page, params]) => (
          <div key={page.path} hidden={page !== current}>
            <Guarded>
              <page.View params={params} />
            </Guarded>
          </div>
        ))}
      </main>
      <footer class="colophon no-print">
        <p>
          <Icon name="lock" /> <strong>Your data never leave this device.</strong> Every calculation runs in
          your browser. There is no account, no tracking and no server that sees what you type.
        </p>
        <div class="row">
          <p>Priorwise is free software under the MIT licence.</p>
          <UseInCourse path={current.path} />
          <a class="button small quiet" href="#/mark">
            Mark a class
          </a>
          <OfflineOffer />
          <a class="button small quiet" href="#/accessibility">
            Accessibility
          </a>
          <Licences />
        </div>
      </footer>
      <DeliveryNotice />
    </div>
  );
}
