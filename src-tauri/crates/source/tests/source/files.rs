use std::os::unix::fs::symlink;

use redline_source::{Snapshot, Target};

use crate::support::{BUTTON, Project, frame, padding, target};

fn walk(project: &Project, app_folder: &str) -> Vec<String> {
    project.tree().walk(app_folder).map(|file| file.name).collect()
}

#[test]
fn every_kind_of_file_that_an_agent_changes_is_listed_and_read() {
    let mut names = [
        "index.html",
        "content/post.mdx",
        "data/plans.yaml",
        "data/prices.csv",
        "data/site.toml",
        "locales/de.json",
        "locales/fr.po",
        "src/App.vue",
        "src/Card.svelte",
        "src/Hero.TSX",
        "src/Page.astro",
        "src/SecretField.tsx",
        "src/app.css",
        "src/app.less",
        "src/app.scss",
        "src/logo.svg",
    ];
    let project = Project::with(names.map(|name| (name, "\u{feff}a\r\nb")));
    let mut listed = walk(&project, "");
    listed.sort();
    names.sort_unstable();
    assert_eq!(listed, names);
    for name in names {
        assert_eq!(project.tree().text(name).as_deref(), Some("a\nb"), "{name}");
    }
}

#[test]
fn locks_secrets_and_ignored_files_are_neither_listed_nor_read() {
    let names = [
        "package-lock.json",
        "pnpm-lock.yaml",
        "npm-shrinkwrap.json",
        "yarn.lock",
        "bun.lock",
        ".env",
        ".env.local.json",
        "config/Secrets.yml",
        "service-account.json",
        "src/secrets.ts",
        "key.pem",
        "logo.png",
        "dist/app.js",
        "src/made.gen.ts",
        "node_modules/ui/index.js",
        ".next/page.js",
        "../outside.js",
    ];
    let project = Project::with(names.map(|name| (name, "{}")));
    project.write(".gitignore", "\u{feff}dist/\r\n# Generated\r\n");
    project.write("src/.gitignore", "*.gen.ts");
    project.write("src/bundle.js", &" ".repeat(400 * 1024 + 1));
    symlink(project.root.join("../outside.js"), project.root.join("src/link.js")).unwrap();
    symlink(&project.root, project.root.join("src/circle")).unwrap();
    assert_eq!(walk(&project, ""), [""; 0]);
    assert_eq!(walk(&project, ".."), [""; 0]);
    for name in names.into_iter().chain(["src/bundle.js", "src/link.js"]) {
        assert_eq!(project.tree().text(name), None, "{name}");
        assert!(!project.tree().is_gone(name), "{name}");
    }
    assert!(project.tree().is_gone("src/Old.tsx"));
}

#[test]
fn the_apps_own_source_is_listed_first() {
    let names = ["apps/web/src/App.tsx", "apps/web/scripts/seed.js", "src/Shared.tsx", "docs/guide.md"];
    assert_eq!(walk(&Project::with(names.map(|name| (name, ""))), "apps/web"), names);
}

#[test]
fn a_listing_gives_sizes_and_change_times() {
    let project = Project::with([("a.css", "")]);
    let before = project.tree().walk("").next().unwrap();
    assert_eq!(project.tree().text("a.css").as_deref(), Some(""));
    project.write("a.css", "a{}");
    let after = project.tree().walk("").next().unwrap();
    assert_eq!((before.bytes, after.bytes), (0, 3));
    assert!(before.changed_ns > 0 && after.changed_ns >= before.changed_ns);
}

#[test]
fn only_source_files_inside_the_project_are_read() {
    let unread = [
        ".env",
        ".env.js",
        ".secret/Buy.jsx",
        "dist/Buy.jsx",
        "node_modules/ui/Buy.jsx",
        "notes.txt",
        "../Buy.jsx",
    ];
    let project = Project::with(unread.map(|name| (name, BUTTON)));
    project.write(".gitignore", "dist/\r\n");
    let outside = project.root.parent().unwrap();
    let links = [
        ("Out.jsx", outside.join("Buy.jsx")),
        ("Env.jsx", project.root.join(".env")),
        ("Built.jsx", "dist/Buy.jsx".into()),
    ];
    links.iter().for_each(|(name, to)| symlink(to, project.root.join(name)).unwrap());
    symlink(outside, project.root.join("up")).unwrap();
    assert!(
        std::process::Command::new("mkfifo").arg(project.root.join("Pipe.jsx")).status().unwrap().success()
    );

    let absolute = outside.join("Buy.jsx").display().to_string();
    for name in
        unread.into_iter().chain(["Out.jsx", "Env.jsx", "Built.jsx", "up/Buy.jsx", "Pipe.jsx", &absolute])
    {
        let target = Target {
            frames: vec![frame(&format!("Buy@{name}:1"))],
            ..target("button", "px-4", "Buy", &format!("{name}:1"))
        };
        assert_eq!(project.tree().baseline(&target, &padding()).snapshot, Snapshot::new(), "{name}");
        assert_eq!(project.tree().context(&target, &Snapshot::new()), None, "{name}");
    }
}

#[test]
fn imports_lead_to_no_such_file_either() {
    let page = r#"import a from "../../out"; import b from "./.env.js"; import "../../out.css";
        export const Buy = () => <button className={a + b}>Buy</button>;"#;
    let others =
        [("../out.js", "export default 'px-4'"), ("src/.env.js", "export default ''"), ("../out.css", "")];
    let project = Project::with(others.into_iter().chain([("src/Buy.jsx", page)]));
    let baseline = project.tree().baseline(&target("button", "px-4", "Buy", "src/Buy.jsx:2"), &padding());
    assert_eq!(baseline.snapshot.into_keys().collect::<Vec<_>>(), ["src/Buy.jsx"]);
}
