//! Inputs that would overflow a test's 2 MB stack, or never end, if a bound were missing.

use redline_source::{Advice, Located, Snapshot, Target};

use crate::support::{BUTTON, Project, frame, padding, target};

fn nested(opening: &str, closing: &str, depth: usize) -> String {
    format!("{}x{}", opening.repeat(depth), closing.repeat(depth))
}

fn located(name: &str, code: &str) -> Option<Located> {
    let project = Project::with([(name, code)]);
    let target = target("button", "px-4 py-2", "Buy", &format!("{name}:1"));
    let snapshot = project.tree().baseline(&target, &padding()).snapshot;
    project.write(name, &format!("{code}\n"));
    Some(project.tree().context(&target, &snapshot)?.located)
}

fn with_class(expression: &str) -> String {
    format!(r#"export const Buy = () => <button className={{cn("px-4 py-2", {expression})}}>Buy</button>;"#)
}

fn advice(files: &[(&str, &str)]) -> Advice {
    let project = Project::with(files.iter().copied());
    project.tree().baseline(&Target::default(), &padding()).advice.remove(0)
}

#[test]
fn an_element_with_many_conditions_is_found_unless_its_file_is_too_large() {
    let cases = [(1_500, Some(Located::Exact)), (20_000, Some(Located::Exact)), (50_000, None)];
    for (count, expected) in cases {
        let flags: String = (0..count).map(|flag| format!("c{flag}: f{flag},")).collect();
        assert_eq!(located("Buy.tsx", &with_class(&format!("{{{flags}}}"))), expected, "{count}");
    }
    let choices: String = (0..1_500).map(|flag| format!("f{flag} ? 'c{flag}' : ")).collect();
    assert_eq!(located("Buy.tsx", &with_class(&format!("{choices}''"))), Some(Located::Exact));
}

#[test]
fn code_of_any_depth_gets_an_answer() {
    let shapes = [
        ("(", ")"),
        ("(", ""),
        ("[", "]"),
        ("{a:", "}"),
        ("!", ""),
        ("x+", ""),
        ("x.", ""),
        ("x=>", ""),
        ("x=", ""),
        ("(a=", ")"),
        ("a<", ""),
        ("f<(a=", ")>()"),
        ("new ", ""),
        ("typeof\u{a0}", ""),
        ("`${", "}`"),
        ("f(", ")"),
        ("", "()"),
        ("", "!"),
        ("", " as T"),
        ("<a>", "</a>"),
        ("<A b={", "}/>"),
        ("class{a=", "}"),
        ("function(){return ", "}"),
    ];
    for (opening, closing) in shapes {
        for depth in [40, 3_000, 39_000 / (opening.len() + closing.len()), 40_000] {
            let code = with_class(&nested(opening, closing, depth));
            assert!(code.len() > 400 * 1024 || located("Buy.tsx", &code).is_some(), "{opening}x{closing}");
        }
    }
    assert_eq!(located("Buy.tsx", &with_class(&nested("[", "]", 39_900))), Some(Located::Exact));
    assert_eq!(located("Buy.tsx", &with_class(&nested("[", "]", 190_000))), Some(Located::Unverified));
    let html = format!("<button class='px-4 py-2'>Buy</button>{}", nested("<div>", "</div>", 30_000));
    assert_eq!(located("index.html", &html), Some(Located::Exact));
}

#[test]
fn code_that_leads_in_a_circle_is_still_found() {
    let others = "import { far } from './Buy'; export * from './Buy';
        const loop = () => loop() + loop(); const twice = (text) => twice(text + text); const a = b.c, b = a.c;";
    for expression in ["loop()", "twice('px-6 ')", "<Buy />", "a", "far"] {
        let code = format!("{}\n{others}", with_class(expression));
        assert_eq!(located("Buy.jsx", &code), Some(Located::Exact), "{expression}");
    }
}

#[test]
fn stylesheets_of_any_depth_and_size_leave_the_advice_right() {
    let growing: String = (0..60).map(|n| format!("--gap{n}: var(--gap{0}) var(--gap{0});", n + 1)).collect();
    let hard = [
        nested("a,b{", "}", 60_000),
        format!("a {{ --gap: {} }}", nested("calc(", ")", 60_000)),
        format!(":root {{ --gap: {} }}", nested("(", ")", 100_000)),
        format!(":root {{ --gap: calc({}1px) }}", "1*".repeat(490)),
        format!(":root {{ --gap: var(--gap) var(--gap); {growing} }}"),
        "@import './app.css';".repeat(100),
        "{".repeat(300_000),
    ];
    for css in hard {
        let advice = advice(&[("app.css", &format!("@import 'tailwindcss'; {css}"))]);
        assert_eq!(advice, Advice { token: None, class: Some("px-6".to_owned()) }, "{}", &css[..20]);
    }
}

#[test]
fn large_vendored_stylesheets_are_not_kept() {
    let rules: String = (0..5_000).map(|n| format!(".c{n}{{color:#333;margin:0 auto;top:1px}}\n")).collect();
    let project = Project::with((0..12).map(|n| (format!("public/themes/t{n}.css"), &rules)));
    project.write("src/Buy.tsx", BUTTON);
    project.write("src/app.css", "@import 'tailwindcss';");
    let (tree, target) = (project.tree(), target("button", "px-4", "Buy", "src/Buy.tsx:1"));
    for _ in 0..200 {
        let baseline = tree.baseline(&target, &padding());
        assert_eq!(baseline.snapshot.into_keys().collect::<Vec<_>>(), ["src/Buy.tsx"]);
        assert_eq!(baseline.advice[0].class.as_deref(), Some("px-6"));
    }
}

#[test]
fn a_theme_or_config_that_is_too_large_to_read_gives_no_name() {
    let theme: String = (0..11_000).map(|n| format!("--spacing-s{n}: 24px;")).collect();
    assert_eq!(
        advice(&[("app.css", &format!("@import 'tailwindcss'; @theme {{ {theme} }}"))]),
        Advice::default()
    );
    let doubling: String = (0..40).map(|n| format!("const c{n} = {{ a: c{0}, b: c{0} }};", n + 1)).collect();
    let config = format!("{doubling} export default {{ content: c0, theme: {{ spacing: c0 }} }}");
    let files = [("app.css", "@tailwind utilities;"), ("tailwind.config.js", &config)];
    assert_eq!(advice(&files).class.as_deref(), Some("px-[24px]"));
}

#[test]
fn deep_json_is_skipped() {
    let deep = nested("[", "]", 150_000);
    let files = [("app.css", "@import 'tailwindcss';"), ("package.json", &deep), ("tsconfig.json", &deep)];
    assert_eq!(advice(&files).class.as_deref(), Some("px-6"));
}

#[test]
fn source_comes_early_in_a_repository_of_50_000_files() {
    let project = Project::with((0..50_000).map(|n| (format!("fixtures/f{}/{n}.json", n % 10), "")));
    project.write("web/src/parts/Buy.jsx", BUTTON);
    assert!(project.tree().walk("").take(2_000).any(|file| file.name == "web/src/parts/Buy.jsx"));
    let target = Target { frames: vec![frame("Buy")], ..target("button", "px-4", "Buy", "") };
    assert_eq!(project.tree().context(&target, &Snapshot::new()).unwrap().file, "web/src/parts/Buy.jsx");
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
