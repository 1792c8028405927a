import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../components/Button";

export function Help(): ReactNode {
  const { t, i18n } = useTranslation();
  return (
    <div className="space-y-4">
      <div className="flex gap-3 text-sm">
        <button onClick={() => i18n.changeLanguage("en")}>English</button>
        <button onClick={() => i18n.changeLanguage("fr")}>Français</button>
      </div>
      <h1 className="text-3xl">{t("help.title")}</h1>
      <p>{t("help.intro", { days: 2 })}</p>
      <section>
        <h2 className="font-semibold">{t("help.returns")}</h2>
        <p>{t("help.returnsText")}</p>
      </section>
      <Button>{t("help.contact")}</Button>
      <p className="text-sm">{t("help.closed")}</p>
    </div>
  );
}
