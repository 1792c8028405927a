import { Ellipsis, Search } from "lucide-react";
import type { ReactNode, Ref } from "react";
import { api } from "../../api/commands";
import type { AnnotationId, Outline, StatusFilter } from "../../api/types";
import { Menu } from "../../components/Menu";
import { Segments } from "../../components/Segments";
import { copyMarkdown, finish } from "../actions/actions";
import { hint, type Intent } from "../keys/intents";

export const FILTERS: { value: StatusFilter; label: string; intent: Intent }[] = [
  { value: "open", label: "Open", intent: "showOpen" },
  { value: "resolved", label: "Resolved", intent: "showResolved" },
  { value: "dismissed", label: "Dismissed", intent: "showDismissed" },
];

type Props = {
  filter: StatusFilter;
  search: string;
  searchField: Ref<HTMLInputElement>;
  /** How many each list has, or with a search how many it finds there. */
  counts: Outline["matches"];
  /** What "all" means: the open ones that the list has now, so never one that the user has not been shown. */
  inView: AnnotationId[];
  onFilter: (filter: StatusFilter) => void;
  onSearch: (search: string) => void;
  onActivity: () => void;
  onSettings: () => void;
};

export function Toolbar({
  filter,
  search,
  searchField,
  counts,
  inView,
  onFilter,
  onSearch,
  onActivity,
  onSettings,
}: Props): ReactNode {
  const all = search ? "all matches" : "all";
  const disabled = inView.length === 0;
  const options = FILTERS.map(({ value, label, intent }) => ({
    value,
    hint: hint(intent),
    label: (
      <>
        {label} {!!counts[value] && <span className="list-count">{counts[value].toLocaleString("en")}</span>}
      </>
    ),
  }));
  return (
    <header className="toolbar down">
      <div className="across">
        <label className="search field across grow">
          <Search size={13} />
          <input
            ref={searchField}
            className="grow"
            role="searchbox"
            aria-label="Search"
            placeholder="Search"
            spellCheck={false}
            autoCorrect="off"
            value={search}
            onChange={(event) => onSearch(event.target.value)}
          />
        </label>
        <Menu
          side="bottom"
          trigger={
            <button className="plain-button" aria-label="More">
              <Ellipsis size={16} />
            </button>
          }
          groups={[
            [
              { label: `Copy ${all}`, disabled, onSelect: () => void copyMarkdown(inView) },
              { label: `Dismiss ${all}`, disabled, onSelect: () => void finish("dismiss", inView) },
            ],
            [
              { label: "Activity", hint: hint("activity"), onSelect: onActivity },
              { label: "Settings", hint: hint("settings"), onSelect: onSettings },
              { label: "Quit", hint: hint("quit"), onSelect: () => void api.quit() },
            ],
          ]}
        />
      </div>
      <Segments<StatusFilter> label="Show" value={filter} onChange={onFilter} options={options} />
    </header>
  );
}
