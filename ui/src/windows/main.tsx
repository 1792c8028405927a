import "../styles/tokens.css";
import "../styles/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { goLive, queries } from "../api/live";
import { IS_MAC } from "../features/keys/chord";
import { keepWaitingKey } from "../features/keys/waitingKey";
import { Popover } from "./Popover";

document.documentElement.classList.toggle("mac", IS_MAC);
document.addEventListener("contextmenu", (event) => {
  if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
});
keepWaitingKey();

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <Popover />
  </QueryClientProvider>,
);
void goLive();
