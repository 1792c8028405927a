import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

export function Footer(): ReactNode {
  const { t } = useTranslation();
  return (
    <footer className="flex justify-between border-t pt-4 text-sm text-muted-foreground">
      <span>Slow Leaf Tea</span>
      <Link to="/help">{t("footer.contact")}</Link>
    </footer>
  );
}
