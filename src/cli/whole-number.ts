import { InvalidArgumentError } from "commander";

export function wholeNumber(value: string): number {
  if (!/^-?\d+$/.test(value)) throw new InvalidArgumentError("Pass a whole number.");
  return Number(value);
}
