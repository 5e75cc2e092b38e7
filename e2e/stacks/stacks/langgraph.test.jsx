import { describeStack } from "../conformance.jsx";
import { forget, Page, serve } from "./langGraph.jsx";

describeStack({ serve, Page, forget });
