import { lazy, type ReactNode, Suspense } from "react";
import { Route, Routes, useLocation } from "react-router";
import { ErrorBoundary } from "./components/ErrorBoundary";
import { Footer } from "./components/Footer";
import { Header } from "./components/Header";
import { Help } from "./pages/Help";
import { Home } from "./pages/Home";
import { Journal } from "./pages/Journal";
import { Plans } from "./pages/Plans";
import { Shop } from "./pages/Shop";

const Account = lazy(() => import("./pages/Account"));

export function App(): ReactNode {
  const { pathname } = useLocation();
  return (
    <div className="mx-auto max-w-4xl px-8 pt-8 pb-24">
      <Header />
      <Suspense fallback={<p>Loading…</p>}>
        <main className="py-8">
          <ErrorBoundary key={pathname}>
            <Routes>
              <Route path="/" element={<Home />} />
              <Route path="/shop" element={<Shop />} />
              <Route path="/journal" element={<Journal />} />
              <Route path="/plans" element={<Plans />} />
              <Route path="/account" element={<Account />} />
              <Route path="/help" element={<Help />} />
            </Routes>
          </ErrorBoundary>
        </main>
        <Footer />
      </Suspense>
    </div>
  );
}
