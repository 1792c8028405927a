import i18next, { type BackendModule } from "i18next";
import { initReactI18next } from "react-i18next";
import en from "./locales/en.json";

const fetchLocale: BackendModule = {
  type: "backend",
  init() {},
  async read(language, _namespace, done) {
    const response = await fetch(`/locales/${language}.json`);
    done(null, await response.json());
  },
};

i18next.on("languageChanged", (language) => localStorage.setItem("language", language));
void i18next
  .use(fetchLocale)
  .use(initReactI18next)
  .init({
    lng: localStorage.getItem("language") ?? "en",
    fallbackLng: "en",
    resources: { en: { translation: en } },
    partialBundledLanguages: true,
    interpolation: { escapeValue: false },
  });
