import "@fontsource-variable/inter";
import "../chat/page/conversation.css";
import "../chat/page/page.css";
import { createRoot } from "react-dom/client";
import { Chat } from "./Chat.js";

location.hash ||= crypto.randomUUID();
const id = location.hash.slice(1);
const stored = await (await fetch(`/api/messages/${id}`)).json();

createRoot(document.getElementById("root") as HTMLElement).render(<Chat id={id} stored={stored} />);
