"use client";

import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";

const JoinDialog = dynamic(() => import("./JoinDialog"));

export function JoinButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button className="rounded-lg border px-4 py-2" onClick={() => setOpen(true)}>
        Join the club
      </button>
      {isOpen && <JoinDialog onClose={() => setOpen(false)} />}
    </>
  );
}
