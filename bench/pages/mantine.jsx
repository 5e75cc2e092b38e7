import "@mantine/core/styles.css";
import { Alert, Button, Group, MantineProvider, Text } from "@mantine/core";
import { define } from "./harness.jsx";

define({
  Provider: MantineProvider,
  Alert: ({ data: { title, detail, items }, onPrimary, onSecondary }) => (
    <Alert color="yellow" title={title} className="alert">
      <Text>{detail}</Text>
      <ul>
        {items.map(({ label, id }) => (
          <li key={label}>{`${label} ${id ?? "failed"}`}</li>
        ))}
      </ul>
      <Group>
        <Button onClick={onPrimary}>Continue with the rest</Button>
        <Button variant="default" onClick={onSecondary}>
          Skip the rest
        </Button>
      </Group>
    </Alert>
  ),
});
