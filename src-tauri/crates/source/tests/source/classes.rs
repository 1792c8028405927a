use redline_source::Target;

use crate::support::{Project, style};

const VERSION_3: (&str, &str) = ("src/app.css", "@tailwind base;\n@tailwind utilities;");
const VERSION_4: (&str, &str) = ("src/app.css", "@import \"tailwindcss\";");

/// Each case is a declaration and its class, which is empty where none may be named.
#[track_caller]
fn check(files: &[(&str, &str)], cases: &[(&str, &str)]) {
    check_in("", files, cases);
}

#[track_caller]
fn check_in(app_folder: &str, files: &[(&str, &str)], cases: &[(&str, &str)]) {
    let project = Project::with(files.iter().copied());
    let (tree, target) = (project.tree(), Target { app_folder: app_folder.to_owned(), ..Target::default() });
    for (declaration, class) in cases {
        let (property, value) = declaration.split_once(": ").unwrap();
        let advice = tree.baseline(&target, &[style([property, value, "from-overlay"])]).advice.remove(0);
        assert_eq!(advice.class.unwrap_or_default(), *class, "{declaration} with {files:?}");
    }
}

fn config(text: &str) -> (&str, &str) {
    ("tailwind.config.js", text)
}

#[test]
fn an_app_without_tailwind_gets_no_class() {
    let none = [("padding: 24px", "")];
    check(&[], &none);
    check(&[("src/app.css", "/* @import 'tailwindcss'; */ .p-6 { padding: 24px }")], &none);
    check(
        &[("package.json", r#"{"dependencies": {"tailwindcss": "^4"}}"#), config("export default {}")],
        &none,
    );
    check(&[VERSION_4, ("package.json", r#"{"dependencies": {"react": "^19"}}"#)], &none);
}

#[test]
fn a_default_name_comes_before_an_arbitrary_value() {
    let both = [
        ("font-size: 30px", "text-3xl"),
        ("font-size: 31px", "text-[31px]"),
        ("padding-inline: 1.5rem", "px-6"),
        ("margin-top: -8px", "-mt-2"),
        ("color: #FFFFFF", "text-white"),
        ("color: #1F6B4A", "text-[#1F6B4A]"),
        ("border-width: 1px", "border"),
        ("font-weight: 700", "font-bold"),
        ("display: none", "hidden"),
        ("border-top-style: dashed", "[border-top-style:dashed]"),
    ];
    let version_3 = [VERSION_3, config("module.exports = { content: [] }")];
    check(&version_3, &both);
    check(&[VERSION_4], &both);
    check(
        &version_3,
        &[("border-radius: 4px", "rounded"), ("gap: 52px", "gap-[52px]"), ("color: #EF4444", "text-red-500")],
    );
    check(
        &[VERSION_4],
        &[("border-radius: 4px", "rounded-sm"), ("gap: 52px", "gap-13"), ("color: #FB2C36", "text-red-500")],
    );
}

#[test]
fn shadcns_radii_have_the_themes_values() {
    let theme = ":root { --radius: 0.625rem } @theme inline { --radius-sm: calc(var(--radius) - 4px);
        --radius-lg: var(--radius); --radius-xl: calc(var(--radius) + 4px) }";
    check(
        &[
            ("src/app.css", "@import 'tailwindcss'; @import 'tw-animate-css'; @import './theme.css';"),
            ("src/theme.css", theme),
        ],
        &[
            ("border-radius: 14px", "rounded-xl"),
            ("border-radius: 12px", "rounded-[12px]"),
            ("border-radius: 6px", "rounded-sm"),
        ],
    );
}

#[test]
fn a_theme_replaces_and_removes_defaults() {
    let css = "@import 'tailwindcss'; @theme { --spacing: 5px; --spacing-4: 3px; --color-*: initial; --text-hero: 30px }";
    check(
        &[("app.css", css)],
        &[
            ("padding: 30px", "p-6"),
            ("padding: 3px", "p-4"),
            ("line-height: 20px", "leading-[20px]"),
            ("color: #FFFFFF", "text-[#FFFFFF]"),
            ("font-size: 30px", "text-hero"),
        ],
    );
    let text = "const spacing = { 1: '8px' };
        export default { theme: { spacing, extend: { fontSize: { hero: ['30px', '1'] }, colors: require('./colors') } } } satisfies Config";
    check(
        &[VERSION_3, ("tailwind.config.ts", text)],
        &[
            ("padding: 8px", "p-1"),
            ("padding: 24px", "p-[24px]"),
            ("font-size: 30px", "text-hero"),
            ("color: #FFFFFF", "text-[#FFFFFF]"),
        ],
    );
}

#[test]
fn rem_follows_the_roots_font_size() {
    check(
        &[("app.css", "@import 'tailwindcss'; html { font-size: 62.5% }")],
        &[("font-size: 30px", "text-5xl")],
    );
}

#[test]
fn a_prefix_is_written_as_its_version_writes_it() {
    check(
        &[VERSION_3, config("module.exports = { prefix: 'tw-' }")],
        &[("margin: -8px", "-tw-m-2"), ("gap: 13px", "tw-gap-[13px]")],
    );
    check(
        &[("app.css", "@import 'tailwindcss' prefix(tw);")],
        &[("margin: -8px", "tw:-m-2"), ("gap: 13px", "tw:gap-[13px]")],
    );
}

#[test]
fn a_theme_that_cannot_be_known_gives_no_class() {
    let none = [("padding: 24px", "")];
    let configs = [
        "module.exports = { presets: [require('brand')] }",
        "module.exports = { ...base }",
        "module.exports = withBrand({})",
        "module.exports = { prefix: process.env.PREFIX }",
        "module.exports = { corePlugins: { padding: false } }",
        "module.exports = {",
        "",
    ];
    for text in configs {
        check(&[VERSION_3, config(text)], &none);
    }
    check(&[("app.css", "@import 'tailwindcss'; @import 'brand/theme.css';")], &none);
    check(&[VERSION_4, ("src/admin.css", "@import 'tailwindcss'; @theme { --spacing: 5px }")], &none);
}

#[test]
fn only_an_unknown_plugin_puts_the_defaults_in_doubt() {
    let known = "import forms from '@tailwindcss/forms'; export default { plugins: [forms({}), require('tailwindcss-animate')] }";
    check(&[VERSION_3, config(known)], &[("padding: 24px", "p-6")]);
    check(
        &[VERSION_3, config("export default { plugins: [require('brand')] }")],
        &[("padding: 24px", "p-[24px]")],
    );
    check(&[("app.css", "@import 'tailwindcss'; @plugin 'brand';")], &[("padding: 24px", "p-[24px]")]);
}

#[test]
fn the_sheet_that_the_app_imports_decides() {
    let files = [
        ("apps/shop/app/layout.tsx", "import '@/app/globals.css';"),
        ("apps/shop/app/globals.css", "@import 'tailwindcss'; @theme { --spacing: 8px }"),
        ("apps/shop/styles/unused.css", "@import 'tailwindcss';"),
        ("apps/blog/src/app.css", "body { margin: 0 }"),
    ];
    check_in("apps/shop", &files, &[("padding: 24px", "p-3")]);
    check_in("apps/blog", &files, &[("padding: 24px", "")]);
}

#[test]
fn files_as_people_save_them_give_the_same_classes() {
    let cases = [("Padding: 24PX", "p-3")];
    let css = "\u{feff}/* Ours */\r\n@IMPORT url(\"tailwindcss\");\r\n@Theme {\r\n  --spacing: /* wide */ 8PX;\r\n}\r\n";
    check(&[("src/App.CSS", css), ("src/empty.css", ""), ("package.json", "")], &cases);
    let text = "\u{feff}// Ours\r\nmodule.exports = {\r\n  theme: { spacing: { 3: '24px', /* wide */ }, },\r\n};\r\n";
    let manifest = "\u{feff}{ // Ours\r\n\"devDependencies\": { \"tailwindcss\": \"^3.4.0\", } }";
    check(
        &[("app.scss", "// Ours\r\n@TAILWIND Utilities;\r\n"), config(text), ("package.json", manifest)],
        &cases,
    );
}
