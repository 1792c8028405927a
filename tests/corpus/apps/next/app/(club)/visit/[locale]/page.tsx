import type { ReactNode } from "react";
import en from "@/dictionaries/en.json";
import fr from "@/dictionaries/fr.json";

export default async function VisitPage({
  params,
}: {
  params: Promise<{ locale: string }>;
}): Promise<ReactNode> {
  const { locale } = await params;
  const words = locale === "fr" ? fr : en;
  return (
    <div lang={locale} className="space-y-4">
      <h1 className="text-2xl">{words.title}</h1>
      <p>{words.directions}</p>
      <figure className="border p-4">
        {Object.entries({ en, fr }).map(([language, { sign }]) => (
          <p key={language} lang={language}>
            {sign}
          </p>
        ))}
      </figure>
    </div>
  );
}
