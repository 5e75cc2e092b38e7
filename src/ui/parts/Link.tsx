import type { ComponentPropsWithoutRef, ReactElement } from "react";

/** Stands in for the page's own origin, which the server does not know. */
const HERE = "https://page.invalid";

/** Links come from others, so only plain http(s) ones are followed. */
export function checkedUrl(href: string | undefined): URL | undefined {
  if (!href || !URL.canParse(href, HERE)) return;
  const url = new URL(href, HERE);
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

/** Opens beside the chat, and names the host of any address that is not relative. */
export function Link({
  url,
  children,
  ...native
}: ComponentPropsWithoutRef<"a"> & { url: URL }): ReactElement {
  return (
    <a target="_blank" rel="noreferrer" {...native}>
      {children}
      {url.origin !== HERE && (
        <>
          {" "}
          <small data-part="host">{url.host}</small>
        </>
      )}
    </a>
  );
}
