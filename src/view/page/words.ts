export const figure = (count: number): string => count.toLocaleString("en");

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** The name in an id: `Cart.total` of `src/cart.ts#Cart.total`, and `cart.ts` of the file's. */
export const nameIn = (id: string): string => id.slice((id.includes("#") ? id.indexOf("#") : id.lastIndexOf("/")) + 1);
