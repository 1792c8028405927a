"use client";

import type { ReactNode } from "react";

export default function ErrorPage(): ReactNode {
  return <p role="alert">This page could not be shown.</p>;
}
