import { define } from "./harness.jsx";

const parts = {
  Frame: ({ title, children }) => (
    <div className="alert">
      <h3>{title}</h3>
      {children}
    </div>
  ),
  Text: "p",
  Small: "small",
  Badge: "strong",
  Row: "div",
  IdButton: "button",
  Button: "button",
  QuietButton: "button",
};

define({ parts });
