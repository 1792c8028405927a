export type Walk = { slug: string; name: string; km: number };

export const walks: Walk[] = [
  { slug: "ridge", name: "The long ridge", km: 18 },
  { slug: "tarns", name: "Three tarns", km: 11 },
  { slug: "quarry", name: "Old quarry loop", km: 6 },
  { slug: "coast", name: "Coast path", km: 11 },
];
