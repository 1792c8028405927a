use std::os::unix::fs::symlink;

use redline_source::{Snapshot, Target};

use crate::support::{Project, frame, padding, target};

const BUTTON: &str = r#"export const Buy = () => <button className="px-4">Buy</button>;"#;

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
    let study = project.tree().baseline(&target("button", "px-4", "Buy", "src/Buy.jsx:2"), &padding());
    assert_eq!(study.snapshot.into_keys().collect::<Vec<_>>(), ["src/Buy.jsx"]);
}

#[test]
fn deep_and_endless_code_gets_no_match_and_no_crash() {
    let deep = |opening: &str, closing: &str| {
        format!("{}x{}", opening.repeat(60_000 / opening.len()), closing.repeat(60_000 / opening.len()))
    };
    let conditions: String = (0..40).map(|flag| format!("f{flag} && 'c{flag}',")).collect();
    let expressions = [
        deep("(", ")"),
        deep("[", "]"),
        deep("!", ""),
        deep("x+", ""),
        deep("x=>", ""),
        deep("<a>", "</a>"),
        "(".repeat(60_000),
        "loop()".to_owned(),
        "twice('px-6 ')".to_owned(),
        "<Buy />".to_owned(),
        format!("clsx({conditions})"),
    ];
    for expression in expressions {
        let code = format!(
            "const loop = () => loop() + loop(); const twice = (text) => twice(text + text);
             export const Buy = () => <button className={{{expression}}}>Buy<Buy /></button>;"
        );
        let css = format!(
            ":root {{ --a: var(--a) var(--a) }} button {{ padding: var(--a) {} }} {}",
            deep("calc(", ")"),
            deep("a,b{", "}")
        );
        let project = Project::with([("Buy.jsx", code), ("app.css", css)]);
        let target = target("button", "", "Buy", "Buy.jsx:2");
        let snapshot = project.tree().baseline(&target, &padding()).snapshot;
        assert!(snapshot.contains_key("Buy.jsx"));
    }
}

#[test]
fn a_snapshot_stays_small_in_a_large_project() {
    let files = (0..3_000)
        .map(|number| (format!("packages/p{}/Part{number}.jsx", number % 50), BUTTON.replace("Buy", "Part")));
    let project = Project::with(files);
    project.write("src/Buy.jsx", BUTTON);
    let target = Target { frames: vec![frame("Buy")], ..target("button", "px-4", "Buy", "") };
    let snapshot = project.tree().baseline(&target, &padding()).snapshot;
    assert!(snapshot.len() <= 12);
    assert_eq!(project.tree().context(&target, &snapshot).unwrap().file, "src/Buy.jsx");
}
