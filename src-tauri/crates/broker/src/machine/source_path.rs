//! Turns the source paths that bundlers report into paths relative to the project's root.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::place::rebase;

/// These bound the work that one body can cause.
const MAX_PATH_BYTES: usize = 1024;
const MAX_TAIL_SEGMENTS: usize = 12;
pub(crate) const MAX_PATHS: usize = 256;

/// Where a page's source files are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SourceTree {
    pub root: PathBuf,
    pub dev_folder: PathBuf,
    /// A page that was loaded before a move still names these.
    pub former_roots: Vec<PathBuf>,
    /// The dev server may see the same files under another path, as in a container.
    pub mounted_elsewhere: bool,
}

impl SourceTree {
    /// The root-relative name of each path that is a file in the project.
    pub fn resolve_all(&self, sent: impl IntoIterator<Item = String>) -> HashMap<String, String> {
        sent.into_iter().filter_map(|path| self.resolve(&path).map(|name| (path, name))).collect()
    }

    pub fn resolve(&self, sent: &str) -> Option<String> {
        spellings(sent).iter().find_map(|spelling| self.find(strip_bundler_prefix(spelling)))
    }

    /// Where a path that is no file in the project really leads, if to a file.
    pub fn find_outside(&self, sent: &str) -> Option<PathBuf> {
        spellings(sent).iter().find_map(|spelling| {
            let path = strip_bundler_prefix(spelling);
            let candidates = [self.dev_folder.join(path), self.dev_folder.join(path.trim_start_matches('/'))];
            candidates.iter().find_map(|path| file_within(Path::new("/"), path))
        })
    }

    fn find(&self, path: &str) -> Option<String> {
        let absolute = Path::new(path).is_absolute().then_some(Path::new(path));
        // Next.js reports `/components/Cart.jsx` for a path that is relative to the dev server's folder.
        let relative = path.trim_start_matches('/');
        absolute.and_then(|path| self.name_of(path)).or_else(|| self.find_relative(relative)).or_else(|| {
            let absent = absolute.filter(|path| !path.exists())?;
            let moved = self.find_moved(absent);
            if moved.is_none() && self.mounted_elsewhere { self.find_tail(relative) } else { moved }
        })
    }

    fn find_moved(&self, path: &Path) -> Option<String> {
        self.former_roots.iter().find_map(|former| self.name_of(&rebase(path, former, &self.root)?))
    }

    /// In a monorepo a bundler's root may be any folder from the dev server's up to the project's.
    fn find_relative(&self, relative: &str) -> Option<String> {
        let mut bases = self.dev_folder.ancestors().take_while(|base| base.starts_with(&self.root));
        bases.find_map(|base| self.name_of(&base.join(relative)))
    }

    /// Drops leading folders, but keeps one: a bare `index.tsx` would match too easily.
    fn find_tail(&self, path: &str) -> Option<String> {
        let segments: Vec<&str> = path.split('/').collect();
        let mut lengths = (2..segments.len().min(MAX_TAIL_SEGMENTS)).rev();
        lengths.find_map(|length| self.find_relative(&segments[segments.len() - length..].join("/")))
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        Some(file_within(&self.root, path)?.strip_prefix(&self.root).ok()?.to_str()?.to_owned())
    }
}

/// Where `path` really leads, if that is a file under `root`.
pub(crate) fn file_within(root: &Path, path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().filter(|file| file.is_file() && file.starts_with(root))
}

fn spellings(sent: &str) -> Vec<String> {
    if sent.len() > MAX_PATH_BYTES {
        return Vec::new();
    }
    let literal = sent.replace('\\', "/");
    let without_query = literal.split(['?', '#']).next().unwrap_or_default();
    // A folder may really be named `%5Fdrafts`, so the literal spelling goes first.
    let mut spellings =
        vec![literal.clone(), percent_decode_str(without_query).decode_utf8_lossy().into_owned()];
    spellings.dedup();
    spellings
}

fn strip_bundler_prefix(path: &str) -> &str {
    // React puts its own prefix, such as `Server/` or `about://React/Server/`, before the bundler's URL.
    let path = match path.rsplit_once("://") {
        Some((scheme, rest)) => {
            let path = rest.find('/').map_or(rest, |after_host| &rest[after_host..]);
            if scheme.contains("webpack") { strip_webpack_layer(path.trim_start_matches('/')) } else { path }
        }
        None if path.contains(")/./") => strip_webpack_layer(path.trim_start_matches('/')),
        None => path,
    };
    let rooted = ["/[project]/", "[project]/", "/@fs"].iter().find_map(|prefix| path.strip_prefix(prefix));
    rooted.unwrap_or(path)
}

/// Drops a leading `(rsc)/` or `(app-pages-browser)/`.
fn strip_webpack_layer(path: &str) -> &str {
    path.strip_prefix('(').and_then(|rest| rest.split_once(")/")).map_or(path, |(_, rest)| rest)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// A monorepo whose dev server runs in `apps/web`, beside another project.
    fn monorepo() -> (tempfile::TempDir, SourceTree) {
        let temporary = tempfile::tempdir().unwrap();
        let base = temporary.path().canonicalize().unwrap();
        for file in [
            "shop/apps/web/src/Hero.jsx",
            "shop/apps/web/src/Café Menu.jsx",
            "shop/apps/web/app/(shop)/tea/[slug]/page.jsx",
            "shop/apps/web/app/%5Fdrafts/page.jsx",
            "shop/packages/ui/Button.jsx",
            "shop/src/Hero.jsx",
            "other/src/Hero.jsx",
        ] {
            fs::create_dir_all(base.join(file).parent().unwrap()).unwrap();
            fs::write(base.join(file), "").unwrap();
        }
        std::os::unix::fs::symlink(base.join("other"), base.join("shop/apps/web/out")).unwrap();
        std::os::unix::fs::symlink(base.join("shop"), base.join("alias")).unwrap();
        let root = base.join("shop");
        (
            temporary,
            SourceTree {
                dev_folder: root.join("apps/web"),
                root,
                former_roots: Vec::new(),
                mounted_elsewhere: false,
            },
        )
    }

    #[test]
    fn every_bundlers_form_finds_the_file() {
        let (_temporary, tree) = monorepo();
        let root = tree.root.display();
        let (hero, page) = ("apps/web/src/Hero.jsx", "apps/web/app/(shop)/tea/[slug]/page.jsx");
        for (sent, name) in [
            ("/[project]/src/Hero.jsx", hero),
            ("src/Hero.jsx", hero),
            ("./src/Hero.jsx", hero),
            ("/src/Hero.jsx", hero),
            (r"src\Hero.jsx", hero),
            (&format!("{root}/apps/web/src/Hero.jsx"), hero),
            (&format!("{root}/../alias/apps/web/src/Hero.jsx"), hero),
            (&format!("file://{root}/apps/web/src/Hero.jsx"), hero),
            (&format!("http://localhost:5173/@fs{root}/apps/web/src/Hero.jsx"), hero),
            ("http://localhost:5173/src/Hero.jsx?t=1798196739880", hero),
            ("webpack://_N_E/./src/Hero.jsx?a1b2", hero),
            ("webpack-internal:///(app-pages-browser)/./src/Hero.jsx", hero),
            ("/(app-pages-browser)/./src/Hero.jsx", hero),
            ("turbopack:///[project]/apps/web/src/Hero.jsx", hero),
            ("[project]/apps/web/src/Hero.jsx", hero),
            ("/src/Caf%C3%A9%20Menu.jsx", "apps/web/src/Café Menu.jsx"),
            ("Server/webpack-internal:///(rsc)/./app/(shop)/tea/%5Bslug%5D/page.jsx", page),
            ("about://React/Server/webpack-internal:///(rsc)/./app/(shop)/tea/%5Bslug%5D/page.jsx?7", page),
            ("/[project]/app/(shop)/tea/%5Bslug%5D/page.jsx", page),
            ("/app/%5Fdrafts/page.jsx", "apps/web/app/%5Fdrafts/page.jsx"),
            ("/[project]/../../packages/ui/Button.jsx", "packages/ui/Button.jsx"),
            ("/[project]/packages/ui/Button.jsx", "packages/ui/Button.jsx"),
        ] {
            assert_eq!(tree.resolve(sent).as_deref(), Some(name), "{sent}");
        }
    }

    #[test]
    fn nothing_outside_the_project_is_found() {
        let (_temporary, tree) = monorepo();
        let other = format!("{}/../other/src/Hero.jsx", tree.root.display());
        for sent in
            [&other, "../../../other/src/Hero.jsx", "out/src/Hero.jsx", "src", "src/Gone.jsx", "", "a\0b"]
        {
            assert_eq!(tree.resolve(sent), None, "{sent}");
        }
    }

    #[test]
    fn a_containers_path_is_matched_by_its_tail_only_under_a_link() {
        let (_temporary, mut tree) = monorepo();
        let in_container = "/srv/container/src/Hero.jsx";
        assert_eq!(tree.resolve(in_container), None);
        tree.mounted_elsewhere = true;
        assert_eq!(tree.resolve(in_container).as_deref(), Some("apps/web/src/Hero.jsx"));
        let neighbour = tree.root.with_file_name("other").join("src/Hero.jsx");
        assert_eq!(tree.resolve(neighbour.to_str().unwrap()), None);
    }
}
