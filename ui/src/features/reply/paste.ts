/** Nothing if the paste is of text, which the field takes itself. */
export function pastedFiles({ clipboardData }: ClipboardEvent): Promise<File[]> | undefined {
  if (clipboardData?.files.length) return Promise.resolve([...clipboardData.files]);
  return clipboardData?.types.includes("text/plain") ? undefined : clipboardPictures();
}

/** WebKitGTK leaves a picture out of the paste event. */
async function clipboardPictures(): Promise<File[]> {
  const items = (await navigator.clipboard.read()).filter(({ types }) => types.includes("image/png"));
  return Promise.all(items.map(async (item) => new File([await item.getType("image/png")], "The picture")));
}
