import Anthropic from "@anthropic-ai/sdk";
import { ApolloClient, HttpLink, InMemoryCache } from "@apollo/client";
import { LambdaClient } from "@aws-sdk/client-lambda";
import { SQSClient } from "@aws-sdk/client-sqs";
import { GoogleGenAI } from "@google/genai";
import { Octokit } from "@octokit/core";
import { retry } from "@octokit/plugin-retry";
import { LogLevel, WebClient } from "@slack/web-api";
import { createClient } from "@supabase/supabase-js";
import Stripe from "stripe";
import { FAKE_KEY } from "./script.ts";

// The real packages, each pointed at a loopback URL, with a fake key and no telemetry.

export const stripe = (url: string) =>
  new Stripe(FAKE_KEY, {
    host: "127.0.0.1",
    port: new URL(url).port,
    protocol: "http",
    maxNetworkRetries: 0,
    telemetry: false,
  });

export const anthropic = (baseURL: string) =>
  new Anthropic({ baseURL, apiKey: FAKE_KEY, authToken: null, maxRetries: 1 });

const aws = (endpoint: string, maxAttempts: number) => ({
  endpoint,
  maxAttempts,
  region: "us-east-1",
  defaultsMode: "standard" as const,
  credentials: { accessKeyId: "fake", secretAccessKey: FAKE_KEY },
});

export const lambda = (url: string, maxAttempts = 2) => new LambdaClient(aws(url, maxAttempts));

export const sqs = (url: string) =>
  new SQSClient({ ...aws(url, 1), md5: false, useQueueUrlAsEndpoint: false });

export const octokit = (baseUrl: string, retries = 0) =>
  new (Octokit.plugin(retry))({
    baseUrl,
    auth: FAKE_KEY,
    retry: { enabled: retries > 0, retries, retryAfterBaseValue: 1 },
  });

export const slack = (url: string) =>
  new WebClient(FAKE_KEY, {
    slackApiUrl: `${url}/`,
    rejectRateLimitedCalls: true,
    retryConfig: { retries: 1, minTimeout: 1 },
    logLevel: LogLevel.ERROR,
  });

export const apollo = (uri: string) =>
  new ApolloClient({ link: new HttpLink({ uri }), cache: new InMemoryCache(), devtools: { enabled: false } });

export const supabase = (url: string) =>
  createClient(url, FAKE_KEY, {
    auth: { persistSession: false, autoRefreshToken: false },
    // Node 20 has no WebSocket, and these tests open none.
    realtime: { transport: class {} as never },
  });

export const gemini = (baseUrl: string, timeout: number) =>
  new GoogleGenAI({ apiKey: FAKE_KEY, vertexai: false, httpOptions: { baseUrl, timeout } });
