//! The dev servers that `init` can wire.

use std::path::{Path, PathBuf};

/// Each takes the first of these that exists.
const EXTENSIONS: [&str; 6] = ["js", "mjs", "ts", "cjs", "mts", "cts"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Framework {
    /// With any of React, Vue, Svelte, SvelteKit, Solid or plain HTML.
    Vite,
    Next,
    Nuxt,
    Astro,
}

impl Framework {
    /// Vite is last, because an app of another kind may have a Vite config for its tests.
    pub(super) const ALL: [Self; 4] = [Self::Next, Self::Nuxt, Self::Astro, Self::Vite];

    pub fn title(self) -> &'static str {
        match self {
            Self::Vite => "Vite",
            Self::Next => "Next.js",
            Self::Nuxt => "Nuxt",
            Self::Astro => "Astro",
        }
    }

    /// Also the name of its program, and the start of its config's.
    pub(super) fn package(self) -> &'static str {
        match self {
            Self::Vite => "vite",
            Self::Next => "next",
            Self::Nuxt => "nuxt",
            Self::Astro => "astro",
        }
    }

    /// An app with no config has one of these.
    pub(super) fn pages(self) -> &'static [&'static str] {
        match self {
            Self::Vite => &["index.html"],
            Self::Next => &["app", "pages", "src/app", "src/pages"],
            Self::Nuxt => &["app.vue", "app", "pages"],
            Self::Astro => &["src/pages"],
        }
    }

    pub(super) fn config_in(self, folder: &Path) -> Option<PathBuf> {
        EXTENSIONS.iter().map(|extension| self.config_as(folder, extension)).find(|config| config.is_file())
    }

    pub(super) fn config_as(self, folder: &Path, extension: &str) -> PathBuf {
        folder.join(format!("{}.config.{extension}", self.package()))
    }

    /// The file that `init` generates. Next.js's bundlers load a loader with `require`.
    pub(super) fn module(self) -> &'static str {
        if self == Self::Next { "redline.dev.cjs" } else { "redline.dev.mjs" }
    }
}
