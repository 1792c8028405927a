"use client";

import type { ReactNode } from "react";

export default function JoinDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <dialog open className="fixed inset-0 m-auto w-80 space-y-3 rounded-xl border p-6">
      <h2 className="text-lg font-semibold">Become a member</h2>
      <p>The first three walks are free.</p>
      <button className="rounded-lg bg-moss px-3 py-1 text-white" onClick={onClose}>
        Sign up
      </button>
    </dialog>
  );
}
