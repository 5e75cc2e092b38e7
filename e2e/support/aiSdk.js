// The kit's own version of the SDK, for tests in a folder that has another.
export * from "ai";
