import { infiniteQueryOptions, mutationOptions, queryOptions } from "@tanstack/react-query";
import { expectTypeOf } from "vitest";
import {
  useProblemInfiniteQuery,
  useProblemMutation,
  useProblemQuery,
  useProblemSuspenseInfiniteQuery,
  useProblemSuspenseQuery,
} from "./index.js";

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

export function useSharedOptions(): void {
  const total = queryOptions({
    queryKey: ["total"],
    queryFn: async () => 3,
    retry: (failures) => failures < 2,
  });
  expectTypeOf(useProblemQuery(total).data).toEqualTypeOf<number | undefined>();
  expectTypeOf(useProblemSuspenseQuery({ ...total, operation: "Count" }).data).toEqualTypeOf<number>();

  const pages = infiniteQueryOptions({
    queryKey: ["pages"],
    queryFn: async ({ pageParam }) => [pageParam.toFixed()],
    initialPageParam: 0,
    getNextPageParam: (_, all) => all.length,
  });
  expectTypeOf(useProblemInfiniteQuery(pages).data?.pages).toEqualTypeOf<string[][] | undefined>();
  expectTypeOf(useProblemSuspenseInfiniteQuery(pages).data.pages).toEqualTypeOf<string[][]>();

  const pay = mutationOptions({ mutationKey: ["pay"], mutationFn: async (cents: number) => cents.toFixed() });
  const { mutate, data } = useProblemMutation({ ...pay, effect: "write" });
  expectTypeOf(mutate).parameter(0).toEqualTypeOf<number>();
  expectTypeOf(data).toEqualTypeOf<string | undefined>();
}
