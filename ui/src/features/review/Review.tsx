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
import type { AnnotationId, Outline, Overview, StatusFilter } from "../../api/types";
import { EmptyState } from "../../components/EmptyState";
import { Detail } from "../detail/Detail";
import { useIntents } from "../keys/useIntents";
import { useFolded } from "./folding";
import { keepOrder, layOut } from "./lines";
import { List, LIST_ID } from "./List";
import "./review.css";
import { FILTERS, Toolbar } from "./Toolbar";

const TYPING_PAUSE_MS = 100;
const NOTHING: Outline = { needsYou: [], groups: [], matches: {} };

type Props = {
  visit: number;
  overview?: Overview;
  filter: StatusFilter;
  whenEmpty: ReactNode;
  notices: ReactNode;
  onFilter: (filter: StatusFilter) => void;
  onActivity: () => void;
  onSettings: () => void;
};

export function Review(props: Props): ReactNode {
  const { visit, overview, filter, whenEmpty, notices, onFilter, onActivity, onSettings } = props;
  const [search, setSearch] = useState("");
  // Next and Previous keep to the list as it was, though acting on a row may move it.
  const [opened, setOpened] = useState<{ id: AnnotationId; among: AnnotationId[] }>();
  const searchField = useRef<HTMLInputElement>(null);

  // A search reads every body, so it waits for a pause in the typing.
  const [typed, setTyped] = useState("");
  useEffect(() => {
    const pause = setTimeout(() => startTransition(() => setTyped(search)), TYPING_PAUSE_MS);
    return () => clearTimeout(pause);
  }, [search]);

  // What the list shows. It trails the controls while its answer loads.
  const shown = { filter: useDeferredValue(filter), search: typed };
  const key = ["outline", String(visit), shown.filter, shown.search];
  const { data: outline = NOTHING, problem } = useLoaded<Outline>(key, async (earlier = NOTHING) => {
    const latest = await api.outline(shown);
    return { ...latest, groups: keepOrder(earlier.groups, latest.groups) };
  });
  const [folded, isClosed, projects] = [useFolded(), shown.filter !== "open", overview?.projects];
  const layout = useMemo(
    () =>
      layOut(outline, {
        isClosed,
        folded: typed ? [] : folded,
        agentStatuses: isClosed ? [] : projects,
        showsAllProjects: !typed,
      }),
    [outline, isClosed, typed, folded, projects],
  );
  const open = (id: AnnotationId): void =>
    startTransition(() => setOpened({ id, among: opened?.among ?? layout.ids }));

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
          showOpen: () => onFilter("open"),
          showResolved: () => onFilter("resolved"),
          showDismissed: () => onFilter("dismissed"),
        },
  );

  const isCurrent = filter === "open" && filter === shown.filter && search === shown.search;
  const closed = new Set(outline.needsYou.filter(({ isOpen }) => !isOpen).map(({ id }) => id));
  return (
    <>
      <div className="review" inert={!!opened}>
        <Toolbar
          {...{ filter, search, searchField, onFilter, onActivity, onSettings }}
          counts={shown.search.trim() ? outline.matches : { open: overview?.unfinished }}
          inView={isCurrent ? layout.ids.filter((id) => !closed.has(id)) : []}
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
            key={`${shown.filter} ${shown.search}`}
            layout={layout}
            canDismiss={shown.filter !== "dismissed"}
            opened={opened?.id}
            whenEmpty={
              !isClosed && !shown.search ? (
                whenEmpty
              ) : (
                <Nothing {...shown} matches={outline.matches} onFilter={onFilter} />
              )
            }
            onOpen={open}
            onBackspace={search ? focusSearch : undefined}
          />
        )}
        {notices}
      </div>
      {opened && <Detail key={opened.id} {...opened} onOpen={open} onBack={() => setOpened(undefined)} />}
    </>
  );
}

type NothingProps = {
  filter: StatusFilter;
  search: string;
  matches: Outline["matches"];
  onFilter: Props["onFilter"];
};

function Nothing({ filter, search, matches, onFilter }: NothingProps): ReactNode {
  if (!search)
    return <EmptyState icon={filter === "resolved" ? CircleCheck : Trash2} title={`Nothing ${filter} yet`} />;
  const other = FILTERS.find(({ value }) => matches[value]);
  return (
    <EmptyState icon={SearchX} title={`Nothing ${filter} matches “${search}”`}>
      {other && (
        <button className="button" onClick={() => onFilter(other.value)}>
          Show {matches[other.value]} in {other.label}
        </button>
      )}
    </EmptyState>
  );
}
