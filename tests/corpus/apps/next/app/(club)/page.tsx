import Link from "next/link";
import type { ReactNode } from "react";
import { JoinButton } from "@/components/JoinButton";
import { Figure } from "@/components/Figure";

export default function HomePage(): ReactNode {
  return (
    <>
      <h1 className="text-xl font-bold md:text-4xl">Walk with us on Sundays</h1>
      <p className="text-(--quiet)">All paces are welcome, and so are dogs.</p>
      <div className="flex items-center gap-4">
        <Link href="/walks" className="rounded-lg bg-moss px-4 py-2 text-white transition-colors">
          See the walks
        </Link>
        <JoinButton />
      </div>
      <dl className="grid grid-cols-3 gap-4">
        <Figure label="Members" value="240" />
        <Figure label="Walks a year" value="48" />
        <Figure label="Summits" value="48" />
      </dl>
    </>
  );
}
