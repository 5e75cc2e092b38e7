import { Alert, AlertTitle, Button } from "@mui/material";
import { define } from "./harness.jsx";

define({
  Alert: ({ data: { title, detail, items }, onPrimary, onSecondary }) => (
    <Alert severity="warning" className="alert">
      <AlertTitle>{title}</AlertTitle>
      <p>{detail}</p>
      <ul>
        {items.map(({ label, id }) => (
          <li key={label}>{`${label} ${id ?? "failed"}`}</li>
        ))}
      </ul>
      <Button variant="contained" onClick={onPrimary}>
        Continue with the rest
      </Button>
      <Button onClick={onSecondary}>Skip the rest</Button>
    </Alert>
  ),
});
