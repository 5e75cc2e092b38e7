import { expectTypeOf } from "vitest";
import { useProblemMutation, useProblemQuery } from "./index.js";

export function useInferredTypes(): void {
  const queryFn = async () => ({ total: 3 });
  expectTypeOf(useProblemQuery({ queryKey: ["a"], queryFn }).data).toEqualTypeOf<
    { total: number } | undefined
  >();
  expectTypeOf(
    useProblemQuery({ queryKey: ["a"], queryFn, select: ({ total }) => total }).data,
  ).toEqualTypeOf<number | undefined>();
  expectTypeOf(useProblemQuery({ queryKey: ["a"], queryFn, initialData: { total: 0 } }).data).toEqualTypeOf<{
    total: number;
  }>();

  const send = useProblemMutation({
    effect: "write",
    mutationFn: async (input: { name: string }, { step }) => step("Create", () => input.name),
    checkStatus: ({ input }) => ({ status: "completed", id: input.name }),
    onMutate: () => ({ undo: true }),
    onError: (_error, _input, context) =>
      expectTypeOf(context).toEqualTypeOf<{ undo: boolean } | undefined>(),
  });
  expectTypeOf(send.mutate).parameter(0).toEqualTypeOf<{ name: string }>();
  if (send.isSuccess) expectTypeOf(send.data).toEqualTypeOf<string>();

  // @ts-expect-error: a mutation must say what it does
  useProblemMutation({ mutationFn: async () => 1 });
}
