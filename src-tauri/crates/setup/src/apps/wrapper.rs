//! The function that `init` adds to a Next.js config.
//!
//! It cannot be imported: `next start` reads the config too, on servers that may have none of the project's
//! other files. And the export must stay the same object, because pages may import it. Next.js awaits the
//! config, so a `then` that nothing else sees is where Redline comes in.

pub(super) const COMMENT: &str = "// Added by `redline init`. Only `next dev` loads the file.";

pub(super) fn definition(specifier: &str, is_typescript: bool) -> String {
    let typed = |types: &'static str| if is_typescript { types } else { "" };
    let signature = if is_typescript { "<Config>(config: Config): Config" } else { "(config)" };
    let call = match is_typescript {
        true => "((...args: unknown[]) => withRedline(config(...args))) as Config",
        false => "(...args) => withRedline(config(...args))",
    };
    let [as_config, done] = [" as Config", ": (value: unknown) => void"].map(typed);
    // `String`, the comment and `try` each keep some bundler or TypeScript from following the import.
    format!(
        r#"function withRedline{signature} {{
  if (process.env.NODE_ENV !== "development") return config;
  if (typeof config === "function")
    return {call};
  if (config instanceof Promise) return config.then(withRedline){as_config};
  const value = async (done{done}) => {{
    try {{
      const path = String("{specifier}");
      const file = await import(/* webpackIgnore: true */ path);
      done(await file.default.addRedline({{ ...config }}));
    }} catch {{
      done({{ ...config }});
    }}
  }};
  Reflect.defineProperty(Object(config), "then", {{ value }});
  return config;
}}"#
    )
}

/// One that an earlier `init` wrote turns the export into a function.
pub(super) fn is_outdated(definition: &str) -> bool {
    !definition.contains("defineProperty")
}
