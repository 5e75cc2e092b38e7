import { describeStack } from "../conformance.jsx";
import { Page, serve } from "./langGraph.jsx";

describeStack({ serve, Page, keepsThread: true });
