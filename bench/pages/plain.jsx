import { define } from "./harness.jsx";

define({
  Alert: ({ data: { title, detail, items }, onPrimary, onSecondary }) => (
    <div className="alert">
      <h3>{title}</h3>
      <p>{detail}</p>
      <ul>
        {items.map(({ label, id }) => (
          <li key={label}>{`${label} ${id ?? "failed"}`}</li>
        ))}
      </ul>
      <button type="button" onClick={onPrimary}>
        Continue with the rest
      </button>
      <button type="button" onClick={onSecondary}>
        Skip the rest
      </button>
    </div>
  ),
});
