import { exampleConfig } from "../viteConfig.ts";

export default exampleConfig("/server/listener.ts", "chat");
