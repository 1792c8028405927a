import { Ellipsis, Search } from "lucide-react";
import type { ReactNode, Ref } from "react";
import { api } from "../../api/commands";
import type { AnnotationId, Shelf } from "../../api/types";
import { Menu } from "../../components/Menu";
import { Segments } from "../../components/Segments";
import { copyMarkdown, dismiss } from "../actions/actions";
import { hint } from "../keys/intents";

type Props = {
  shelf: Shelf;
  search: string;
  searchField: Ref<HTMLInputElement>;
  openCount: number;
  /** What "all" means: the open ones that the list has now, so never one that the user has not been shown. */
  inView: AnnotationId[];
  onShelf: (shelf: Shelf) => void;
  onSearch: (search: string) => void;
  onActivity: () => void;
  onSettings: () => void;
};

export function Toolbar({
  shelf,
  search,
  searchField,
  openCount,
  inView,
  onShelf,
  onSearch,
  onActivity,
  onSettings,
}: Props): ReactNode {
  const all = search ? "all matches" : "all";
  const disabled = inView.length === 0;
  const open = (
    <>Open {openCount > 0 && <span className="open-count">{openCount.toLocaleString("en")}</span>}</>
  );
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
              { label: `Dismiss ${all}`, disabled, onSelect: () => void dismiss(inView) },
            ],
            [
              { label: "Activity", hint: hint("activity"), onSelect: onActivity },
              { label: "Settings", hint: hint("settings"), onSelect: onSettings },
              { label: "Quit", hint: hint("quit"), onSelect: () => void api.quit() },
            ],
          ]}
        />
      </div>
      <Segments<Shelf>
        label="Show"
        value={shelf}
        onChange={onShelf}
        options={[
          { value: "open", label: open, hint: hint("showOpen") },
          { value: "resolved", label: "Resolved", hint: hint("showResolved") },
          { value: "dismissed", label: "Dismissed", hint: hint("showDismissed") },
        ]}
      />
    </header>
  );
}
