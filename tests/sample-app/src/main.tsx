import { DirectEdit } from "made-refine";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import "./styles.css";

createRoot(document.getElementById("root")!).render(
  <>
    <App />
    {import.meta.env.DEV && <DirectEdit />}
  </>,
);
