import { describeStack } from "../conformance.jsx";
import { Page, serve } from "./aiSdk.jsx";

describeStack({ serve, Page });
