import "@radix-ui/themes/styles.css";
import { Button, Callout, Flex, Text, Theme } from "@radix-ui/themes";
import { define } from "./harness.jsx";

define({
  Provider: Theme,
  Alert: ({ data: { title, detail, items }, onPrimary, onSecondary }) => (
    <Callout.Root color="amber" className="alert">
      <Text weight="bold">{title}</Text>
      <Callout.Text>{detail}</Callout.Text>
      <ul>
        {items.map(({ label, id }) => (
          <li key={label}>{`${label} ${id ?? "failed"}`}</li>
        ))}
      </ul>
      <Flex gap="2">
        <Button onClick={onPrimary}>Continue with the rest</Button>
        <Button variant="soft" onClick={onSecondary}>
          Skip the rest
        </Button>
      </Flex>
    </Callout.Root>
  ),
});
