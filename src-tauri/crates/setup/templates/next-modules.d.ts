// The parts of the app's own Next.js that next.cjs loads.

declare module "next/dist/compiled/babel/parser" {
  export function parse(code: string, options: object): unknown;
}

declare module "next/package.json" {
  export const version: string;
}
