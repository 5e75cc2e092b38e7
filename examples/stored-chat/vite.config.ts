import { exampleConfig } from "../viteConfig.ts";

export default exampleConfig("/listener.ts", "stored-chat");
