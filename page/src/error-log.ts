import type { LoggedError } from "./globals";

const MAX_ERRORS = 100;
const MAX_CHARS = 500;

/** Returns a list that gains each error which nothing in `target` catches. */
export function logErrors(target: Window): LoggedError[] {
  const errors: LoggedError[] = [];
  const add = (text: string, isThrown: boolean): void => {
    const short = text.slice(0, MAX_CHARS);
    const earlier = errors.findIndex((error) => error.text === short);
    if (earlier >= 0) errors.splice(earlier, 1);
    if (errors.length < MAX_ERRORS) errors.push({ text: short, isThrown, at: Date.now() });
  };
  target.addEventListener("error", (event) => {
    if (event.message) add(event.message, true);
  });
  target.addEventListener("unhandledrejection", ({ reason }) => {
    const message: unknown = typeof reason === "string" ? reason : reason?.message;
    if (typeof message === "string") add("Unhandled rejection: " + message, false);
  });
  return errors;
}
