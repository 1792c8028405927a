/** Under this path an https dev server passes a page's requests on to Redline. */
export const PROXY_PATH = "/__redline";
