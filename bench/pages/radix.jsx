import "@radix-ui/themes/styles.css";
import { Badge, Button, Callout, Flex, Text, Theme } from "@radix-ui/themes";
import { define } from "./harness.jsx";

const parts = {
  Frame: ({ title, children }) => (
    <Callout.Root color="amber" className="alert">
      <Text weight="bold">{title}</Text>
      {children}
    </Callout.Root>
  ),
  Text: Callout.Text,
  Small: (props) => <Text size="1" {...props} />,
  Badge,
  Row: (props) => <Flex gap="2" {...props} />,
  IdButton: (props) => <Button size="1" variant="soft" {...props} />,
  Button,
  QuietButton: (props) => <Button variant="soft" {...props} />,
};

define({ Provider: Theme, parts });
