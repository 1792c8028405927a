import "../styles/tokens.css";
import "../styles/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { goLive, onSignal, queries } from "../api/live";
import { IS_MAC, isTextField } from "../features/keys/chord";
import { keepWaitingKey } from "../features/keys/waitingKey";
import { keepDrafts, loadDrafts } from "../features/reply/drafts";
import { Popover } from "./Popover";

document.documentElement.classList.toggle("mac", IS_MAC);
document.addEventListener("contextmenu", (event) => {
  if (!isTextField(event.target)) event.preventDefault();
});
keepWaitingKey();

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <Popover />
  </QueryClientProvider>,
);
onSignal(({ type }) => type === "hidden" && keepDrafts());
void loadDrafts().finally(goLive);
