import { CircleCheck, SearchX, Trash2, TriangleAlert } from "lucide-react";
import {
  startTransition,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
  type ReactNode,
} from "react";
import { api } from "../../api/commands";
import { refresh, useLoaded } from "../../api/live";
import type { AnnotationId, ProjectGroup, Shelf } from "../../api/types";
import { EmptyState } from "../../components/EmptyState";
import { Detail } from "../detail/Detail";
import { useIntents } from "../keys/useIntents";
import { keepOrder, layOut } from "./lines";
import { List, LIST_ID } from "./List";
import "./review.css";
import { Toolbar } from "./Toolbar";

const TYPING_PAUSE_MS = 100;

type Props = {
  visit: number;
  openCount: number;
  whenEmpty: ReactNode;
  notices: ReactNode;
  onActivity: () => void;
  onSettings: () => void;
};

export function Review({ visit, openCount, whenEmpty, notices, onActivity, onSettings }: Props): ReactNode {
  const [shelf, setShelf] = useState<Shelf>("open");
  const [search, setSearch] = useState("");
  const [opened, setOpened] = useState<AnnotationId>();
  const open = (id?: AnnotationId): void => startTransition(() => setOpened(id));
  const searchField = useRef<HTMLInputElement>(null);

  // A search reads every body, so it waits for a pause in the typing.
  const [typed, setTyped] = useState("");
  useEffect(() => {
    const pause = setTimeout(() => startTransition(() => setTyped(search)), TYPING_PAUSE_MS);
    return () => clearTimeout(pause);
  }, [search]);

  // What the list shows. It trails the controls while its answer loads.
  const shown = { shelf: useDeferredValue(shelf), search: typed };
  const key = ["outline", String(visit), shown.shelf, shown.search];
  const { data: outline, problem } = useLoaded<ProjectGroup[]>(key, async (earlier = []) =>
    keepOrder(earlier, await api.outline(shown)),
  );
  const layout = useMemo(() => layOut(outline ?? []), [outline]);

  // The list has the keys whenever nothing else does.
  useEffect(() => {
    if (document.activeElement === document.body || document.activeElement?.closest("[aria-pressed]:hover")) {
      document.getElementById(LIST_ID)?.focus();
    }
  }, [layout, opened]);

  const focusSearch = (): void => searchField.current?.focus();
  function back(): void {
    if (!search) return void api.hide();
    setSearch("");
    searchField.current?.blur();
  }
  useIntents(
    opened
      ? {}
      : {
          back,
          typed: focusSearch,
          search: focusSearch,
          showOpen: () => setShelf("open"),
          showResolved: () => setShelf("resolved"),
          showDismissed: () => setShelf("dismissed"),
        },
  );

  return (
    <>
      <div className="review" inert={!!opened}>
        <Toolbar
          {...{ shelf, search, searchField, openCount, onActivity, onSettings }}
          inView={shelf === "open" && shelf === shown.shelf && search === shown.search ? layout.ids : []}
          onShelf={setShelf}
          onSearch={setSearch}
        />
        {problem ? (
          <EmptyState icon={TriangleAlert} title="Cannot read the annotations" isTrouble>
            <p>{problem}</p>
            <button className="button" onClick={() => void refresh()}>
              Retry
            </button>
          </EmptyState>
        ) : (
          <List
            key={`${shown.shelf} ${shown.search}`}
            layout={layout}
            canDismiss={shown.shelf !== "dismissed"}
            isCovered={!!opened}
            whenEmpty={shown.shelf === "open" && !shown.search ? whenEmpty : <Nothing {...shown} />}
            onOpen={open}
          />
        )}
        {notices}
      </div>
      {opened && <Detail key={opened} id={opened} onOpen={open} onBack={() => setOpened(undefined)} />}
    </>
  );
}

function Nothing({ shelf, search }: { shelf: Shelf; search: string }): ReactNode {
  if (search) return <EmptyState icon={SearchX} title={`Nothing ${shelf} matches “${search}”`} />;
  return <EmptyState icon={shelf === "resolved" ? CircleCheck : Trash2} title={`Nothing ${shelf} yet`} />;
}
