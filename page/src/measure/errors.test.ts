import { expect, test } from "vitest";
import { errorKey } from "./errors";

test("an error is the same in each load, however it is reported", () => {
  const key = errorKey("Uncaught TypeError: No order 4821 at 10:41");
  expect(errorKey("No order 9f3a-77 at 11:02")).toBe(key);
  expect(errorKey("Uncaught TypeError: No basket 4821 at 10:41")).not.toBe(key);
});
