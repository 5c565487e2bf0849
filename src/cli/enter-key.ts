/** Offers to end a wait with Enter. The signal is aborted when it is pressed. */
export async function untilEnter<Result>(
  offer: string,
  wait: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const pressed = new AbortController();
  const { stdin, stderr } = process;
  const onKey = (): void => pressed.abort();
  stderr.write(`${offer}\n`);
  // The terminal stays in its line mode, so Ctrl-C works as ever.
  stdin.once("data", onKey).resume();
  try {
    return await wait(pressed.signal);
  } finally {
    stdin.off("data", onKey).pause();
  }
}
