/** All that the card shows, made from one library's own `parts`. */
export function FullAlert({ parts, data: { title, detail, items, reference }, onPrimary, onSecondary }) {
  const { Frame, Text, Small, Badge, Row, IdButton, Button, QuietButton } = parts;
  return (
    <Frame title={title}>
      <Text>{detail}</Text>
      <Small>2 of 3 steps done</Small>
      <ul>
        {items.map(({ label, id }) => (
          <li key={label}>
            <span>{label}</span>
            {id ? (
              <IdButton aria-label={`Created ${id}. Copy the ID`} onClick={() => id}>
                {id}
              </IdButton>
            ) : (
              <small>Failed</small>
            )}
          </li>
        ))}
      </ul>
      <Text>
        <Badge>Temporary</Badge> This may clear by itself, so try again shortly.
      </Text>
      <Row>
        <Button onClick={onPrimary}>Continue with the rest</Button>
        <QuietButton onClick={onSecondary}>Skip the rest</QuietButton>
        <QuietButton onClick={() => reference}>Copy for support</QuietButton>
      </Row>
      <details>
        <summary>{`Details · reference ${reference}`}</summary>
        <samp>{`Reference: ${reference}\nStatus: 429`}</samp>
      </details>
    </Frame>
  );
}

/** An everyday alert: a title, a paragraph, three items and two buttons. */
export function BareAlert({ parts, data: { title, detail, items }, onPrimary, onSecondary }) {
  const { Frame, Text, Row, Button, QuietButton } = parts;
  return (
    <Frame title={title}>
      <Text>{detail}</Text>
      <ul>
        {items.map(({ label, id }) => (
          <li key={label}>{`${label} ${id ?? "failed"}`}</li>
        ))}
      </ul>
      <Row>
        <Button onClick={onPrimary}>Continue with the rest</Button>
        <QuietButton onClick={onSecondary}>Skip the rest</QuietButton>
      </Row>
    </Frame>
  );
}
