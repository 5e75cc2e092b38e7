import "@mantine/core/styles.css";
import { Alert, Badge, Button, Group, MantineProvider, Text } from "@mantine/core";
import { define } from "./harness.jsx";

const parts = {
  Frame: (props) => <Alert color="yellow" className="alert" {...props} />,
  Text,
  Small: (props) => <Text size="xs" {...props} />,
  Badge: (props) => <Badge component="span" {...props} />,
  Row: Group,
  IdButton: (props) => <Button size="compact-xs" variant="light" {...props} />,
  Button,
  QuietButton: (props) => <Button variant="default" {...props} />,
};

define({ Provider: MantineProvider, parts });
