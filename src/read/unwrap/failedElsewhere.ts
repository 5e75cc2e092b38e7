import { asList, asRecord, asText, attempt, dig, type Fields } from "../values.js";
import { listCauses } from "./readConnection.js";

/** Where clients keep the URL that they were given: axios, Octokit and ky; gaxios; ofetch; the AI SDK. */
const ASKED_URL = ["request.url", "config.url", "request", "url"];

const IP_ADDRESS = /^[\d.]+$|:/;

/** node-fetch keeps the place only in its message. */
const PLACE_IN_MESSAGE = /reason: (?:connect E[A-Z]+ (\S{1,60}):(\d+)|getaddrinfo E[A-Z_]+ (\S+))/;

/** Where a connection was attempted. Node gives a name if it did not resolve, and otherwise an address. */
interface Place {
  host?: string;
  port?: number;
}

function findAskedUrl(error: Fields): URL | undefined {
  const url = ASKED_URL.map((path) => dig(error, path)).find(
    (value) => asText(value) || value instanceof URL,
  );
  return url ? attempt(() => new URL(String(url))) : undefined;
}

function readPlace(error: Fields): Place {
  // A name with several addresses fails once for each.
  const { hostname, address, host, port, message } = asRecord(asList(error.errors)[0] ?? error);
  const [, saidAddress, saidPort, saidName] = PLACE_IN_MESSAGE.exec(asText(message) ?? "") ?? [];
  return {
    host: asText(hostname ?? address ?? host) ?? saidAddress ?? saidName,
    port: Number(port ?? saidPort) || undefined,
  };
}

/** Whether a connection failed at another place than the one that was asked for, which a redirect explains. */
export function failedElsewhere(error: Fields): boolean {
  const places = listCauses(error).map(readPlace);
  const { host, port } = places.findLast((place) => place.host) ?? {};
  const asked = host && findAskedUrl(error);
  if (!asked) return false;
  const askedPort = Number(asked.port || (asked.protocol === "https:" ? 443 : 80));
  const askedHost = asked.hostname.replace(/^\[|\]$/g, "");
  // An address says nothing of the name that led to it.
  const isComparable = IP_ADDRESS.test(askedHost) || !IP_ADDRESS.test(host);
  return (port ?? askedPort) !== askedPort || (isComparable && host !== askedHost);
}
