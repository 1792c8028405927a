import { DirectEdit } from "made-refine";
import Link from "next/link";
import type { ReactNode } from "react";
import "./base.css";

export const metadata = { title: "Hill Club", icons: "data:," };

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>
        <nav className="site-links">
          <Link href="/">Hill Club</Link>
          <Link href="/walks">Walks</Link>
          <Link href="/handbook">Handbook</Link>
          <Link href="/visit/en">Visit</Link>
        </nav>
        <main>{children}</main>
        {process.env.NODE_ENV === "development" && <DirectEdit />}
      </body>
    </html>
  );
}
