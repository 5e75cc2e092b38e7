/** Spreading a tool or a model would lose its class and its hidden members, such as the AI SDK's code mode. */
export function copyWith<Original extends object>(original: Original, changes: object): Original {
  const members = {
    ...Object.getOwnPropertyDescriptors(original),
    ...Object.getOwnPropertyDescriptors(changes),
  };
  return Object.create(Object.getPrototypeOf(original), members);
}
