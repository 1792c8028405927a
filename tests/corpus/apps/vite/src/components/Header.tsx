import type { ReactNode } from "react";
import { Link } from "react-router";

export function Header(): ReactNode {
  return (
    <header className="flex flex-wrap items-center justify-between gap-3">
      <Link to="/" className="text-lg font-bold">
        Slow Leaf
      </Link>
      <nav className="flex flex-wrap gap-5 text-sm">
        <Link to="/shop">Shop</Link>
        <Link to="/journal">Journal</Link>
        <Link to="/plans">Plans</Link>
        <Link to="/account">Account</Link>
        <Link to="/help">Help</Link>
      </nav>
    </header>
  );
}
