import { Alert, AlertTitle, Button, Chip } from "@mui/material";
import { define } from "./harness.jsx";

const parts = {
  Frame: ({ title, children }) => (
    <Alert severity="warning" className="alert">
      <AlertTitle>{title}</AlertTitle>
      {children}
    </Alert>
  ),
  Text: "p",
  Small: "small",
  Badge: ({ children }) => <Chip component="span" size="small" label={children} />,
  Row: "div",
  IdButton: (props) => <Button size="small" {...props} />,
  Button: (props) => <Button variant="contained" {...props} />,
  QuietButton: Button,
};

define({ parts });
