import type { Meta, StoryObj } from "@storybook/react-vite";
import { type Messages, ProblemProvider } from "problem-ui";
import type { ReactElement } from "react";
import { renderCard } from "./support/cardStories.js";
import { importOf } from "./support/locales.js";
import { document } from "./support/problems.js";
import { element, file, handlersCode, literal, showCode } from "./support/source.js";
import { allBut } from "./support/useSimulation.js";

/** The words that an API and its host supply. The kit never translates these. */
interface Content {
  title: string;
  detail: string;
  steps: [customer: string, invoice: string, send: string];
  payment: string;
}

/** Between them, the two cards show plurals, a countdown, a question and the kit's default wording. */
function problemsFor({
  title,
  detail,
  steps: [customer, invoice, send],
  payment,
}: Content): [object, object] {
  const steps = [
    { label: customer, status: "completed", id: "cus_4Q2m" },
    { label: invoice, status: "completed", id: "inv_2041" },
    { label: send, status: "failed" },
  ];
  return [
    document(429, { title, detail, steps, retry_after: 28, reference: "req_8f2c" }),
    document(504, { steps: [{ label: payment, status: "unknown" }] }),
  ];
}

const handlers = allBut("check_status");

function renderCards(content: Content): ReactElement {
  const [limited, timedOut] = problemsFor(content);
  return (
    <>
      {renderCard({ problem: limited, handlers })}
      {renderCard({ problem: timedOut, handlers })}
    </>
  );
}

/** `messages` is the name that `above` gives to the messages. */
function code(messages: string, above: string): object {
  const source = showCode((content: Content) => {
    const [limited, timedOut] = problemsFor(content);
    const children = Object.entries({ limited, timedOut }).map(([problem, value]) =>
      element("ProblemCard", { code: { problem, handlers: handlersCode(value, handlers) } }),
    );
    const problems = `const limited = ${literal(limited)};\n\nconst timedOut = ${literal(timedOut)};`;
    return file(element("ProblemProvider", { code: { messages }, children }), above, problems);
  });
  return { docs: { source } };
}

function inLanguage(locale: string): Story {
  const { name, statement } = importOf(locale);
  return { globals: { locale }, parameters: code(name, statement) };
}

/** Each language is a separate import. All but English are model-translated. */
const meta = { title: "Languages", render: renderCards } satisfies Meta<Content>;
export default meta;

type Story = StoryObj<Content>;

export const English: Story = {
  ...inLanguage("en"),
  args: {
    title: "The invoice was not sent",
    detail: "The mail service is limiting how fast messages go out.",
    steps: ["Create customer", "Create invoice", "Send invoice"],
    payment: "Pay supplier",
  },
};

export const German: Story = {
  ...inLanguage("de"),
  args: {
    title: "Die Rechnung wurde nicht gesendet",
    detail: "Der E-Mail-Dienst drosselt gerade den Versand.",
    steps: ["Kunden anlegen", "Rechnung erstellen", "Rechnung senden"],
    payment: "Lieferanten bezahlen",
  },
  tags: ["main"],
};

export const Spanish: Story = {
  ...inLanguage("es"),
  args: {
    title: "La factura no se envió",
    detail: "El servicio de correo está limitando el ritmo de envío.",
    steps: ["Crear cliente", "Crear factura", "Enviar factura"],
    payment: "Pagar al proveedor",
  },
};

export const French: Story = {
  ...inLanguage("fr"),
  args: {
    title: "La facture n’a pas été envoyée",
    detail: "Le service de messagerie limite le rythme des envois.",
    steps: ["Créer le client", "Créer la facture", "Envoyer la facture"],
    payment: "Payer le fournisseur",
  },
};

export const Japanese: Story = {
  ...inLanguage("ja"),
  args: {
    title: "請求書を送信できませんでした",
    detail: "メールサービスが送信の頻度を制限しています。",
    steps: ["顧客を作成", "請求書を作成", "請求書を送信"],
    payment: "仕入先への支払い",
  },
};

export const SimplifiedChinese: Story = {
  ...inLanguage("zh-Hans"),
  args: {
    title: "发票未发送",
    detail: "邮件服务正在限制发送频率。",
    steps: ["创建客户", "创建发票", "发送发票"],
    payment: "向供应商付款",
  },
};

export const Arabic: Story = {
  ...inLanguage("ar"),
  args: {
    title: "لم تُرسَل الفاتورة",
    detail: "تحدّ خدمة البريد حاليًا من سرعة إرسال الرسائل.",
    steps: ["إنشاء العميل", "إنشاء الفاتورة", "إرسال الفاتورة"],
    payment: "الدفع للمورّد",
  },
  tags: ["main"],
};

const houseStyle: Partial<Messages> = {
  "badge.temporary": "Short delay",
  "action.resume": "Finish the job",
  "action.escalate": "Copy for the help desk",
  "steps.done": { one: "{done} of {count} task finished", other: "{done} of {count} tasks finished" },
};

/** A provider replaces the messages that it is given, and keeps the rest. */
export const ReplacedMessages: Story = {
  ...English,
  render: (args) => <ProblemProvider messages={houseStyle}>{renderCards(args)}</ProblemProvider>,
  parameters: code("houseStyle", `const houseStyle = ${literal(houseStyle)};`),
};
