import type { Messages } from "problem-ui";
import { ar } from "problem-ui/locales/ar";
import { de } from "problem-ui/locales/de";
import { en } from "problem-ui/locales/en";
import { es } from "problem-ui/locales/es";
import { fr } from "problem-ui/locales/fr";
import { ja } from "problem-ui/locales/ja";
import { zhHans } from "problem-ui/locales/zh-Hans";

export const LOCALES: Record<string, Messages> = { en, de, es, fr, ja, "zh-Hans": zhHans, ar };

/** How a user imports a locale. */
export function importOf(locale: string): { name: string; statement: string } {
  const name = locale.replace("-", "");
  return { name, statement: `import { ${name} } from "problem-ui/locales/${locale}";` };
}
