import {
  type MutateOptions,
  MutationObserver,
  type MutationObserverOptions,
  type MutationObserverResult,
  type QueryClient,
} from "@tanstack/react-query";

export type Callbacks<Data, Input> = MutateOptions<Data, Error, Input>;
type Options<Data, Input> = Omit<MutationObserverOptions<Data, Error, Input>, "mutationFn">;
type Observer<Data, Input> = MutationObserver<Data, Error, Input>;

/**
 * React Query's side of a hook. Each call has an observer of its own, because one observer keeps the
 * callbacks of its last call only.
 */
export class MutationRuns<Data, Input> {
  readonly #client: QueryClient;
  readonly #notify: () => void;
  readonly #isMounted: () => boolean;
  readonly #pending = new Map<Observer<Data, Input>, () => Promise<Data>>();
  #options: Options<Data, Input>;
  #latest: Observer<Data, Input>;

  constructor(
    client: QueryClient,
    options: Options<Data, Input>,
    notify: () => void,
    isMounted: () => boolean,
  ) {
    this.#isMounted = isMounted;
    this.#client = client;
    this.#options = options;
    this.#notify = notify;
    this.#latest = this.#createObserver();
  }

  get result(): MutationObserverResult<Data, Error, Input> {
    return this.#latest.getCurrentResult();
  }

  setOptions(options: Options<Data, Input>): void {
    this.#options = options;
    for (const [observer, run] of this.#pending) observer.setOptions(this.#optionsFor(run));
  }

  start(
    input: Input,
    run: () => Promise<Data>,
    latest: () => Callbacks<Data, Input> | undefined,
  ): Promise<Data> {
    // As in React Query, the callbacks that were passed to `mutate` do not outlive the component.
    const live = () => (this.#isMounted() ? latest() : undefined);
    const callbacks: Callbacks<Data, Input> = {
      onSuccess: (...args) => live()?.onSuccess?.(...args),
      onError: (...args) => live()?.onError?.(...args),
      onSettled: (...args) => live()?.onSettled?.(...args),
    };
    const observer = this.#createObserver(run);
    this.#latest = observer;
    this.#pending.set(observer, run);
    const unsubscribe = observer.subscribe(this.#notify);
    return observer.mutate(input, callbacks).finally(() => {
      this.#pending.delete(observer);
      unsubscribe();
    });
  }

  reset(): void {
    this.#latest = this.#createObserver();
  }

  #createObserver(run?: () => Promise<Data>): Observer<Data, Input> {
    return new MutationObserver(this.#client, this.#optionsFor(run));
  }

  /** React Query itself neither retries nor pauses: a pause would send by surprise. */
  #optionsFor(run?: () => Promise<Data>): MutationObserverOptions<Data, Error, Input> {
    // Older versions give no context, and call the callbacks with other arguments.
    const mutationFn = (_input: Input, context?: object) =>
      run && context
        ? run()
        : Promise.reject(new Error("problem-ui: the hooks need React Query 5.90 or later."));
    return { ...this.#options, mutationFn, retry: false, networkMode: "always" };
  }
}
