/** The password fields whose text the user has had shown. They stay masked in pictures. */
export function watchShownPasswords(): WeakSet<Node> {
  const shown = new WeakSet<Node>();
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (oldValue?.toLowerCase() === "password") shown.add(target);
    }
  }).observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  return shown;
}
