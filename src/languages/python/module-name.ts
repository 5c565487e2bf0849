/** `shop/urls.py` and `shop/urls/__init__.py` are both `shop.urls`. */
export const moduleNameOf = (path: string): string => path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".");
