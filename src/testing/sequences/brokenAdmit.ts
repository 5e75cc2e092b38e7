let broken;

export function breakRow(row) {
  broken = row;
}

/** For `vi.mock`: the real `admit`, until a test breaks one of its rows. */
export async function breakableAdmit(importOriginal) {
  const { admit } = await importOriginal();
  return {
    admit(...args) {
      const admission = admit(...args);
      return admission.do === broken?.from ? { ...admission, do: broken.to } : admission;
    },
  };
}
