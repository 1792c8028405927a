use redline_source::Target;

use crate::support::{Project, style, target};

fn tokens(files: &[(&str, &str)], styles: &[[&str; 3]]) -> Vec<String> {
    let request: Vec<_> = styles.iter().copied().map(style).collect();
    let baseline = Project::with(files.iter().copied()).tree().baseline(&target("p", "", "", ""), &request);
    baseline.advice.into_iter().map(|advice| advice.token.unwrap_or_default()).collect()
}

#[test]
fn a_theme_gives_classes_and_other_variables_give_var() {
    let css = "\u{feff}/* --color-old: #1f6b4a; */\r\n@import 'tailwindcss';\r\n@theme inline { --color-brand: rgb(31 107 74); --color-alias: var(--ink); \
        --radius-card: .75rem; --spacing-gutter: 24px; }\r\n\
        :root { --ink: #111; --Warm: HSL(0, 100%, 50%); --space-2: 8px; --z-index: 16px }\r\n.dark { --night: #123456 }";
    let cases = [
        (["background-color", "#1F6B4A", ""], "bg-brand"),
        (["color", "#1f6b4a", ""], "text-brand"),
        (["border-color", "#111111", ""], "border-alias"),
        (["border-radius", "12px", ""], "rounded-card"),
        (["padding-inline", "24px", ""], "px-gutter"),
        (["color", "#FF0000", ""], "var(--Warm)"),
        (["gap", "8px", ""], "var(--space-2)"),
        // Equal by chance, only in the dark scheme, near, and Tailwind's own.
        (["padding", "16px", ""], ""),
        (["font-size", "24px", ""], ""),
        (["color", "#123456", ""], ""),
        (["color", "#1F6B50", ""], ""),
        (["color", "#FFFFFF", ""], ""),
    ];
    assert_eq!(
        tokens(&[("src/app.css", css)], &cases.map(|(style, _)| style)),
        cases.map(|(_, token)| token)
    );
}

#[test]
fn a_tailwind_config_and_sass_variables_count() {
    let config =
        "module.exports = { theme: { extend: { colors: { leaf: { DEFAULT: '#2f8059', 100: '#dff' } } } } };";
    let files = [
        ("tailwind.config.js", config),
        ("styles/app.css", "@tailwind utilities;"),
        ("styles/_tokens.scss", "$sky: #00f !default;"),
    ];
    let styles = [["color", "#2F8059", ""], ["background-color", "#DDFFFF", ""], ["color", "#0000FF", ""]];
    assert_eq!(tokens(&files, &styles), ["text-leaf", "bg-leaf-100", "$sky"]);
}

#[test]
fn without_tailwind_a_variable_is_named_in_the_pages_colour_scheme() {
    let css = ":root { --ink: #111; --paper: #fff } @media (prefers-color-scheme: dark) { :root { --ink: #fff; --paper: #111 } }";
    let project = Project::with([("src/app.css", css)]);
    let tree = project.tree();
    for (is_dark, token) in [(false, "var(--ink)"), (true, "var(--paper)")] {
        let target = Target { is_dark, ..Target::default() };
        let advice =
            tree.baseline(&target, &[style(["color", "#111111", "text-[#111111]"])]).advice.remove(0);
        assert_eq!((advice.token.as_deref(), advice.class), (Some(token), None));
    }
}
